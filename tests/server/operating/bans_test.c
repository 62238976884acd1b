// `admin kick`, `ban` and `unban`.
#include <signal.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/core/visits.h"
#include "server/io/ban_file.h"
#include "tests/server/operating/operator.h"

SUITE(operating_bans);

static const char *ban_lines(void) {
    return file_text(scratch_path("state/bans.txt"));
}

Test(operating_bans, a_kick_takes_one_name_or_one_address) {
    TestServer server = test_server_start(WORDS(NULL));
    int first = guest_join(&server, "127.0.0.2", "a", "Ann Lee");
    int second = guest_join(&server, "127.0.0.3", "b", "Ann Lee");
    ADMIN(1, "kick", "Bob");
    ADMIN(1, "kick", "127.0.0.4");
    ADMIN(1, "kick", "127.0.0.3", "--room", "a");
    Program unsure = ADMIN(1, "kick", "Ann", "Lee");
    assert_contains(program_err(&unsure), "choose with --room");
    ADMIN(0, "kick", "Ann", "Lee", "--room", "a");
    cr_assert_str_eq(guest_fate(first), "kicked");
    ADMIN(0, "kick", "127.0.0.3");
    cr_assert_str_eq(guest_fate(second), "kicked");
    cr_assert_str_eq(guest_try(&server, "127.0.0.3", "c"), "welcome");
    test_server_stop(&server);
}

Test(operating_bans, a_player_is_banned_after_leaving_and_stays_so_after_a_crash) {
    TestServer server = test_server_start(WORDS("--lobby-timeout", "0"));
    close(guest_join(&server, "127.0.0.2", "a", "Eve"));
    ASSERT_LOGGED(&server, "room_closed");
    int renamed = guest_join(&server, "127.0.0.2", "b", "Saint");
    ADMIN(1, "ban", "Nobody");
    ADMIN(0, "ban", "Eve");
    cr_assert_str_eq(guest_fate(renamed), "banned");
    cr_assert_str_eq(ban_lines(), "127.0.0.2 # Eve\n");

    program_stop(&server.program, SIGKILL);
    test_server_restart(&server, WORDS(NULL));
    cr_assert_str_eq(guest_try(&server, "127.0.0.2", "c"), "banned");
    cr_assert_str_eq(guest_try(&server, "127.0.0.3", "c"), "welcome");
    ADMIN(0, "unban", "Eve");
    ADMIN(1, "unban", "Eve");
    cr_assert_str_eq(guest_try(&server, "127.0.0.2", "c"), "welcome");
    test_server_stop(&server);
}

Test(operating_bans, taking_a_name_does_not_get_its_owner_banned) {
    TestServer server = test_server_start(WORDS(NULL));
    int ann = guest_join(&server, "127.0.0.2", "a", "Ann");
    close(guest_join(&server, "127.0.0.3", "b", "Ann"));
    Program unsure = ADMIN(1, "ban", "Ann");
    assert_contains(program_err(&unsure), "from 127.0.0.2");
    assert_contains(program_err(&unsure), "from 127.0.0.3");
    ADMIN(0, "ban", "Ann", "--room", "b");
    cr_assert_str_eq(ban_lines(), "127.0.0.3 # Ann\n");
    close(ann);
    test_server_stop(&server);
}

Test(operating_bans, the_file_may_be_edited_by_hand) {
    TestServer server = test_server_start(WORDS(NULL));
    int eve = guest_join(&server, "127.0.0.2", "a", "Eve");
    scratch_file("state/bans.txt", "\xEF\xBB\xBF# Mine\r\n\r\n\t::FFFF:127.0.0.2#spam \r\n");
    ADMIN(0, "reload");
    cr_assert_str_eq(guest_fate(eve), "banned");
    ADMIN(0, "ban", "2001:DB8:0:1:aa::5");
    ADMIN(0, "ban", "2001:db8:0:1::/64");
    ADMIN(0, "unban", "127.0.0.2");
    cr_assert_str_eq(ban_lines(), "# Mine\n\n2001:db8:0:1::/64\n");

    const char *bad = "127.0.0.2\n127.0.0.0/8\n";
    scratch_file("state/bans.txt", bad);
    Program reload = ADMIN(1, "reload");
    assert_contains(program_err(&reload), "bans.txt:2: '127.0.0.0/8' is not one IPv4 address");
    ADMIN(1, "ban", "127.0.0.9");
    cr_assert_str_eq(ban_lines(), bad);
    cr_assert_str_eq(guest_try(&server, "127.0.0.2", "b"), "welcome");
    test_server_stop(&server);
    program_run(1, WORDS("breakwater-server", "--listen", "127.0.0.1:0", "--state", server.state));
}

Test(operating_bans, a_full_list_still_works_and_takes_no_more) {
    Buffer lines = {0};
    for (int i = 1; i < BANS_MAX; i++) {
        buffer_printf(&lines, "127.1.%d.%d\n", i % 250, i / 250 + 1);
    }
    scratch_file("state/bans.txt", buffer_text(&lines));
    ARRAY_FREE(&lines);
    TestServer server = test_server_start(WORDS(NULL));
    ADMIN(0, "ban", "127.0.0.2");
    Program refused = ADMIN(1, "ban", "127.0.0.3");
    assert_contains(program_err(&refused), "the limit is 7000 bans");
    cr_assert_str_eq(guest_try(&server, "127.1.99.9", "a"), "banned");
    cr_assert_str_eq(guest_try(&server, "127.0.0.3", "a"), "welcome");
    test_server_stop(&server);
}

Test(operating_bans, only_the_oldest_visits_are_forgotten) {
    Visits visits = {0};
    for (int32_t i = 0; i < VISITS_MAX + 2; i++) {
        visits_add(&visits, &(Name){{i < 2 ? 'a' : 'b'}}, "room", &(OriginName){0});
    }
    cr_assert_eq(visits.kept.count, VISITS_MAX);
    ARRAY_EACH (visit, &visits.kept) {
        cr_assert_str_eq(visit->player.text, "b");
    }
    ARRAY_FREE(&visits.kept);
}
