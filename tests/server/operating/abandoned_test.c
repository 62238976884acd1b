// Unfinished matches on a real server at its cap.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/view/facts.h"
#include "tests/server/operating/operator.h"

SUITE(operating_abandoned);

typedef struct {
    Join seat;
    const char *journal;
    const char *keys;
} Saved;

static TestServer start(void) {
    const char *config = scratch_file("server.ini", "max_storage = 100\nsleep_timeout = 0");
    return test_server_start(WORDS("--config", config, "--pack", QUICK_PACK));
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

static void age(const Saved *saved, int32_t days) {
    const struct timespec then = {.tv_sec = time(NULL) - (time_t)days * 24 * 3600};
    cr_assert_eq(utimensat(AT_FDCWD, saved->journal, (struct timespec[]){then, then}, 0), 0);
}

// Leaves the player in a paused battle that has one ally.
static Saved play(TestClient *client, const TestServer *server, const char *room) {
    test_client_join(client, server, JOIN_OPEN, room, "Ann");
    const Viewer *viewer = &client->session.viewer;
    Saved saved = {viewer->join, match_path("journals", viewer->welcome.match, "journal"),
                   match_path("keys", viewer->welcome.match, "keys")};
    test_client_command(client, (Command){.kind = COMMAND_START});
    test_client_command(client, (Command){COMMAND_BUILD, .cell = {7, 2}});
    test_client_command(client, (Command){COMMAND_READY, .value = true});
    test_client_command(client, (Command){.kind = COMMAND_PAUSE});
    return saved;
}

static Saved abandon(TestServer *server, const char *room, int32_t days_ago) {
    TestClient client;
    Saved saved = play(&client, server, room);
    test_client_close(&client);
    char *asleep = text_format("room_asleep room=\"%s\"", room);
    ASSERT_LOGGED(server, asleep);
    free(asleep);
    age(&saved, days_ago);
    return saved;
}

static void overfill(void) {
    cr_assert_eq(truncate(scratch_file("state/damaged/ballast", ""), 101 << 20), 0);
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

Test(operating_abandoned, by_default_a_full_server_keeps_them_whole) {
    TestServer server = start();
    Saved ancient = abandon(&server, "ancient", 400);
    off_t size = size_of(ancient.journal);
    overfill();
    ASSERT_LOGGED(&server, "storage_full");
    cr_assert_eq(size_of(ancient.journal), size);
    assert_continues(&server, &ancient);
    test_server_stop(&server);
}

Test(operating_abandoned, prune_deletes_one_after_90_days_unless_it_is_in_use) {
    TestServer server = start();
    Saved ancient = abandon(&server, "ancient", 91);
    Saved old = abandon(&server, "old", 89);
    TestClient client;
    Saved attended = play(&client, &server, "attended");
    age(&attended, 400);
    overfill();

    scratch_file("server.ini", "max_storage = 100\nprune = yes");
    ADMIN(0, "reload");
    ASSERT_LOGGED(&server, "journals_pruned detail=\"1\"");
    cr_assert(!file_exists(ancient.journal) && !file_exists(ancient.keys));
    cr_assert(file_exists(attended.journal));
    cr_assert_eq(json_array_size(json_object_get(operator_status(), "rooms")), 2);
    test_client_close(&client);
    assert_continues(&server, &old);
    test_server_stop(&server);
}
