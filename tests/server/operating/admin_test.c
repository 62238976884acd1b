// `admin status`, `say`, `drain` and `stop`, and the socket that they go through.
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/io/admin/socket.h"
#include "tests/server/operating/operator.h"

SUITE(operating_admin);

static json_t *first_room(void) {
    return json_array_get(json_object_get(operator_status(), "rooms"), 0);
}

Test(operating_admin, the_status_shows_a_private_room_awake_and_asleep) {
    TestServer server = test_server_start(WORDS("--pack", QUICK_PACK, "--sleep-timeout", "0"));
    TestClient ann;
    test_client_join(&ann, &server, JOIN_CREATE_PRIVATE, "", "Ann \"<é>");
    Welcome welcome = ann.session.viewer.welcome;
    json_t *room = first_room();
    cr_assert_str_eq(text_at(room, "name"), welcome.room);
    cr_assert_str_eq(text_at(room, "invite"), welcome.invite);
    cr_assert_str_eq(text_at(room, "match"), welcome.match);
    cr_assert_str_eq(text_at(room, "phase"), "lobby");
    cr_assert_eq(number_at(room, "viewers"), 1);
    json_t *player = json_array_get(json_object_get(room, "players"), 0);
    cr_assert_str_eq(text_at(player, "name"), "Ann \"<é>");
    Program text = ADMIN(0, "status");
    assert_contains(program_out(&text), "Ann \"<é> (127.0.0.1)");

    cr_assert_eq(test_client_command(&ann, (Command){COMMAND_READY, .value = 1}), REFUSAL_NONE);
    cr_assert_str_neq(text_at(first_room(), "world_hash"), text_at(room, "world_hash"));
    test_client_close(&ann);
    LOOP_UNTIL(json_is_true(json_object_get(room = first_room(), "asleep")));
    cr_assert_str_eq(text_at(room, "phase"), "build");
    cr_assert_null(json_object_get(room, "world_hash"));
    test_server_stop(&server);
}

Test(operating_admin, the_socket_is_private_and_outlives_a_crash_in_a_long_path) {
    char *name = text_format("%0200d/%0200d", 1, 2);
    const char *state = scratch_path(name);
    const char *const *status = WORDS("breakwater-server", "admin", "--state", state, "status");
    umask(0);
    TestServer server = test_server_start(WORDS("--state", state));
    program_stop(&server.program, SIGKILL);
    Program refused = program_run(1, status);
    assert_contains(program_err(&refused), "no server is running");

    test_server_restart(&server, WORDS("--state", state));
    program_run(0, status);
    char *path = text_format("%s/admin.sock", state);
    struct stat file;
    cr_assert_eq(stat(path, &file), 0);
    cr_assert_eq(file.st_mode, S_IFSOCK | 0600);
    // One that is refused the folder leaves the first its socket.
    program_run(1, WORDS("breakwater-server", "--listen", "127.0.0.1:0", "--state", state));
    program_run(0, status);
    test_server_stop(&server);
    cr_assert_not(file_exists(path));
    free(path);
    free(name);
}

Test(operating_admin, without_a_folder_it_tries_the_default_and_then_asks_for_one) {
    const char *const *status = WORDS("breakwater-server", "admin", "status");
    Program lost = program_run(1, status);
    assert_contains(program_err(&lost), "--state: give this");
    Program server = program_start(WORDS("breakwater-server", "--listen", "127.0.0.1:0"));
    WAIT_UNTIL(*program_out(&server));
    program_run(0, status);
    cr_assert_eq(program_stop(&server, SIGTERM), 0);
}

Test(operating_admin, stuck_long_and_senseless_calls_lock_nobody_out) {
    TestServer server = test_server_start(WORDS(NULL));
    int oldest = operator_dial();
    for (int i = 1; i < ADMIN_CALLS_MAX; i++) {
        operator_dial();
    }
    ADMIN(0, "status");
    cr_assert_eq(read(oldest, &(char){0}, 1), 0);
    char *padded = text_format("%*s", ADMIN_REQUEST_BYTES_MAX + 1, "{\"verb\": \"status\"}");
    cr_assert_not(operator_call(padded));
    cr_assert(operator_call(padded + 1));
    free(padded);
    const char *const *nonsense = WORDS("", "\xff", "[]", "{\"verb\": 1}", "{\"verb\": \"ban\"}");
    for (; *nonsense; nonsense++) {
        cr_assert(operator_call(*nonsense));
    }
    ADMIN(2, "kick");
    ADMIN(2, "stop", "now");
    ADMIN(2, "stop", "--room", "a");
    ADMIN(2, "say", "\xff");
    test_server_stop(&server);
}

Test(operating_admin, a_notice_reaches_one_room_or_all) {
    TestServer server = test_server_start(WORDS(NULL));
    TestClient ann;
    TestClient bob;
    test_client_join(&ann, &server, JOIN_OPEN, "a", "Ann");
    test_client_join(&bob, &server, JOIN_OPEN, "b", "Bob");
    ADMIN(0, "say", "--room", "a", "only", "you");
    LOOP_UNTIL(ann.messages[MESSAGE_NOTICE] == 1);
    cr_assert_str_eq(ann.last[MESSAGE_NOTICE].notice.text, "only you");
    char *letters = text_format("%0*d", CHAT_LETTERS_MAX + 1, 0);
    ADMIN(1, "say", letters);
    ADMIN(1, "say", "--room", "c", "anyone?");
    ADMIN(0, "say", letters + 1);
    LOOP_UNTIL(ann.messages[MESSAGE_NOTICE] == 2 && bob.messages[MESSAGE_NOTICE] > 0);
    cr_assert_eq(bob.messages[MESSAGE_NOTICE], 1);
    cr_assert_str_eq(bob.last[MESSAGE_NOTICE].notice.text, letters + 1);
    free(letters);
    test_client_close(&ann);
    test_client_close(&bob);
    test_server_stop(&server);
}

Test(operating_admin, a_drained_server_opens_no_room_and_stops_after_its_last_player) {
    TestServer server = test_server_start(WORDS(NULL));
    int ann = guest_join(&server, "127.0.0.1", "a", "Ann");
    ADMIN(0, "drain");
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "b"), "draining");
    WAIT_UNTIL(number_at(operator_status(), "uptime_seconds") >= 2);
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "a"), "welcome");
    close(ann);
    cr_assert_eq(program_wait(&server.program), 0);
}

Test(operating_admin, stop_returns_once_the_match_is_saved_and_the_folder_is_free) {
    TestServer server = test_server_start(WORDS(NULL));
    // It does not read, so the server lingers.
    int ann = guest_join(&server, "127.0.0.1", "a", "Ann");
    ADMIN(0, "stop");
    TestServer next = test_server_start(WORDS(NULL));
    cr_assert_eq(program_wait(&server.program), 0);
    cr_assert_str_eq(guest_fate(ann), "stopping");
    cr_assert_str_eq(text_at(first_room(), "name"), "a");
    test_server_stop(&next);
}
