// The cap on storage, and pruning.
#include <unistd.h>

#include "common/base/text.h"
#include "server/io/disk.h"
#include "tests/server/operating/operator.h"

SUITE(operating_storage);

static const char *match_file(const char *shelf, int day, const char *ending) {
    char *relative = text_format("state/%s/2020010%d-000000-00000000.%s", shelf, day, ending);
    const char *path = scratch_path(relative);
    free(relative);
    return path;
}

// Four of these fill a cap of 4 MiB.
static void add_replay(int day) {
    Errors errors = {0};
    folder_make(scratch_path("state/replays"), &errors);
    folder_make(scratch_path("state/keys"), &errors);
    file_save(match_file("keys", day, "keys"), bytes_of_text("keys"), FILE_PRIVATE, &errors);
    file_save(match_file("replays", day, "bwr"), (Bytes){0}, FILE_SHARED, &errors);
    assert_no_errors(&errors);
    cr_assert_eq(truncate(match_file("replays", day, "bwr"), 1 << 20), 0);
}

static bool is_kept(int day) {
    bool kept = file_exists(match_file("replays", day, "bwr"));
    cr_assert_eq(file_exists(match_file("keys", day, "keys")), kept);
    return kept;
}

Test(operating_storage, at_the_cap_rooms_are_refused_until_space_is_freed_by_hand) {
    TestServer server = test_server_start(WORDS("--max-storage", "4"));
    int ann = guest_join(&server, "127.0.0.1", "a", "Ann");
    for (int day = 1; day <= 4; day++) {
        add_replay(day);
    }
    ASSERT_LOGGED(&server, "error storage_full");
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "b"), "storage_full");
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "a"), "welcome");
    close(ann);
    test_server_stop(&server);

    test_server_restart(&server, WORDS("--max-storage", "4"));
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "b"), "storage_full");
    cr_assert(is_kept(1) && is_kept(2) && is_kept(3) && is_kept(4));
    unlink(match_file("replays", 3, "bwr"));
    ASSERT_LOGGED(&server, "storage_free");
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "b"), "welcome");
    test_server_stop(&server);
}

Test(operating_storage, pruning_takes_the_oldest_replays_and_nothing_else) {
    const char *config = scratch_file("server.ini", "max_storage = 0\nprune = yes");
    for (int day = 6; day > 0; day--) {
        add_replay(day);
    }
    const char *notes = scratch_file("state/replays/0-my-notes.txt", "mine");
    TestServer server = test_server_start(WORDS("--config", config));
    int ann = guest_join(&server, "127.0.0.1", "a", "Ann");
    // The oldest is still being archived.
    scratch_file("state/journals/20200101-000000-00000000.journal", "");
    cr_assert(is_kept(2));
    scratch_file("server.ini", "max_storage = 4\nprune = yes");
    ADMIN(0, "reload");
    ASSERT_LOGGED(&server, "replays_pruned detail=\"3\"");
    for (int day = 1; day <= 6; day++) {
        cr_assert_eq(is_kept(day), day == 1 || day > 4, "day %d", day);
    }
    cr_assert(file_exists(notes));
    Paths journals = test_server_files(&server, "journals");
    cr_assert_eq(journals.count, 2);
    paths_deinit(&journals);
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "b"), "welcome");
    close(ann);
    test_server_stop(&server);
}

Test(operating_storage, a_file_system_with_nothing_free_takes_no_room_whatever_the_cap) {
    Disk disk;
    disk_init(&disk, NULL, &(State){.folder = "."}, NULL);
    cr_assert(disk.store.has_space(&disk.store));
    // It has no blocks at all.
    disk_init(&disk, NULL, &(State){.folder = "/proc"}, NULL);
    cr_assert_not(disk.store.has_space(&disk.store));
}
