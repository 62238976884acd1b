// Unfinished matches on a real server that nears its cap.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/view/facts.h"
#include "tests/server/operating/operator.h"

SUITE(operating_abandoned);

enum {
    DAY_HOURS = 24,
    CAP_BYTES = 100 << 20,
    LONG_BYTES = 40000,
};

typedef struct {
    Join seat;
    const char *journal;
    const char *keys;
} Saved;

static TestServer start(void) {
    const char *config = scratch_file("server.ini", "max_storage = 100\nsleep_timeout = 0");
    return test_server_start(
        WORDS("--config", config, "--pack", QUICK_PACK, "--max-speed", "1000"));
}

static const char *match_path(const char *shelf, const char *match, const char *ending) {
    char *relative = text_format("state/%s/%s.%s", shelf, match, ending);
    const char *path = scratch_path(relative);
    free(relative);
    return path;
}

static off_t size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

static void age(const Saved *saved, int32_t hours) {
    const struct timespec then = {.tv_sec = time(NULL) - (time_t)hours * 3600};
    cr_assert_eq(utimensat(AT_FDCWD, saved->journal, (struct timespec[]){then, then}, 0), 0);
}

// Leaves the player in a paused battle that has one ally and a long journal.
static Saved play(TestClient *client, const TestServer *server, const char *room) {
    test_client_join(client, server, JOIN_OPEN, room, "Ann");
    Viewer *viewer = &client->session.viewer;
    Saved saved = {viewer->join, match_path("journals", viewer->welcome.match, "journal"),
                   match_path("keys", viewer->welcome.match, "keys")};
    test_client_command(client, (Command){.kind = COMMAND_START});
    test_client_command(client, (Command){COMMAND_BUILD, .cell = {7, 2}});
    test_client_command(client, (Command){COMMAND_READY, .value = true});
    test_client_command(client, (Command){.kind = COMMAND_PAUSE});
    // A fast match may give more commands.
    test_client_command(client, (Command){COMMAND_SPEED, .value = 1000});
    while (size_of(saved.journal) < LONG_BYTES) {
        while (viewer_command(viewer, (Command){COMMAND_AUTO_START, .value = false})) {
        }
        LOOP_UNTIL(viewer->pending.count == 0);
    }
    return saved;
}

static Saved abandon(TestServer *server, const char *room, int32_t hours_ago) {
    TestClient client;
    Saved saved = play(&client, server, room);
    test_client_close(&client);
    char *asleep = text_format("room_asleep room=\"%s\"", room);
    ASSERT_LOGGED(server, asleep);
    free(asleep);
    age(&saved, hours_ago);
    return saved;
}

static void fill_to(int32_t percent) {
    cr_assert_eq(truncate(scratch_file("state/damaged/ballast", ""), CAP_BYTES / 100 * percent), 0);
}

static void assert_continues(const TestServer *server, const Saved *saved) {
    TestClient client;
    test_client_open(&client, &(SessionOptions){.address = server->address});
    viewer_join(&client.session.viewer, &saved->seat);
    LOOP_UNTIL(client.session.viewer.in_room);
    cr_assert_eq(view_ally_at(test_client_view(&client), (Cell){7, 2}), 0);
    test_client_close(&client);
    program_run(0, WORDS("breakwater-server", "replay", "verify", saved->journal));
}

Test(operating_abandoned, near_the_cap_they_are_trimmed_and_can_still_be_continued) {
    TestServer server = start();
    Saved ancient = abandon(&server, "ancient", 400 * DAY_HOURS);
    Saved recent = abandon(&server, "recent", 13 * DAY_HOURS);
    TestClient client;
    Saved attended = play(&client, &server, "attended");
    age(&attended, 400 * DAY_HOURS);
    cr_assert_geq(size_of(ancient.journal), LONG_BYTES);

    fill_to(91);
    ASSERT_LOGGED(&server, "journals_trimmed detail=\"1\"");
    cr_assert_lt(size_of(ancient.journal), LONG_BYTES / 4);
    cr_assert_geq(size_of(recent.journal), LONG_BYTES);
    fill_to(96);
    WAIT_UNTIL(size_of(recent.journal) < LONG_BYTES / 4);
    assert_continues(&server, &ancient);
    test_client_close(&client);
    cr_assert_geq(size_of(attended.journal), LONG_BYTES);
    test_server_stop(&server);

    test_server_restart(&server, WORDS("--max-storage", "100"));
    assert_continues(&server, &recent);
    test_server_stop(&server);
}

Test(operating_abandoned, only_prune_deletes_one_and_only_after_90_days) {
    TestServer server = start();
    Saved ancient = abandon(&server, "ancient", 91 * DAY_HOURS);
    Saved old = abandon(&server, "old", 89 * DAY_HOURS);
    fill_to(101);
    ASSERT_LOGGED(&server, "storage_full");
    cr_assert(file_exists(ancient.journal));

    scratch_file("server.ini", "max_storage = 100\nprune = yes");
    ADMIN(0, "reload");
    ASSERT_LOGGED(&server, "journals_pruned detail=\"1\"");
    cr_assert(!file_exists(ancient.journal) && !file_exists(ancient.keys));
    cr_assert_eq(json_array_size(json_object_get(operator_status(), "rooms")), 1);
    assert_continues(&server, &old);
    test_server_stop(&server);
}
