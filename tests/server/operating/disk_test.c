// The real store and its chores, on a loop of the test's own.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/replay/record.h"
#include "server/io/disk.h"
#include "tests/support/program.h"

SUITE(operating_disk);

typedef struct {
    uv_loop_t loop;
    State state;
    Services services;
    Lobby lobby;
    Disk disk;
} Cellar;

static const MatchId ID = {"20200101-000000-00000000"};

static void ignore_event(Services *services, const LogEvent *event) {
    (void)services;
    (void)event;
}

static void cellar_open(Cellar *cellar) {
    *cellar = (Cellar){.services.log = ignore_event, .lobby.services = &cellar->services};
    Errors errors = {0};
    uv_loop_init(&cellar->loop);
    state_open(&cellar->state, scratch_path("state"), &errors);
    assert_no_errors(&errors);
    disk_init(&cellar->disk, &cellar->loop, &cellar->state, &cellar->lobby);
}

static void cellar_close(Cellar *cellar) {
    uv_run(&cellar->loop, UV_RUN_DEFAULT);
    cr_assert_eq(uv_loop_close(&cellar->loop), 0);
    state_close(&cellar->state);
}

typedef struct {
    uv_work_t work;
    bool done;
} Errand;

static void run_errand(uv_work_t *work) {
    (void)work;
}

static void after_errand(uv_work_t *work, int status) {
    CONTAINER_OF(work, Errand, work)->done = status == 0;
}

// The journal is a pipe, so a sync blocks until that has a writer, and then fails and is counted.
Test(operating_disk, syncs_on_a_stalled_disk_leave_a_thread_free_and_do_not_pile_up) {
    Cellar cellar;
    cellar_open(&cellar);
    const char *path = scratch_path("state/journals/20200101-000000-00000000.journal");
    cr_assert_eq(mkfifo(path, FILE_PRIVATE), 0);
    Store *store = &cellar.disk.store;
    for (int32_t room = 0; room < 10; room++) {
        Journal *journal = store->open(store, &ID);
        for (int32_t wave = 0; wave < 5; wave++) {
            store->sync(journal);
        }
        store->close(journal, JOURNAL_KEEP);
    }
    Errand errand = {0};
    uv_queue_work(&cellar.loop, &errand.work, run_errand, after_errand);
    WAIT_UNTIL((uv_run(&cellar.loop, UV_RUN_NOWAIT), errand.done));
    cr_assert_eq(cellar.lobby.counters.journal_errors, 0);

    int writer = open(path, O_RDWR | O_CLOEXEC);
    cellar_close(&cellar);
    close(writer);
    // One for each room, and one more for each of the two whose first had begun.
    cr_assert_eq(cellar.lobby.counters.journal_errors, 10 + 2);
}

static void assert_holds(const char *relative, Bytes start) {
    Errors errors = {0};
    Buffer file = {0};
    file_read(scratch_path(relative), 1000, &file, &errors);
    assert_no_errors(&errors);
    cr_assert(file.count >= start.size && memcmp(file.items, start.data, start.size) == 0, "%s",
              relative);
    ARRAY_FREE(&file);
}

// Opens the cellar, with a journal that holds "first" and is to be kept as damaged.
static Journal *begin_preserving(Cellar *cellar, Errors *errors) {
    cellar_open(cellar);
    Store *store = &cellar->disk.store;
    Journal *journal = store->open(store, &ID);
    store->write(journal, 0, bytes_of_text("first"), errors);
    store->preserve(journal, SHELF_DAMAGED);
    return journal;
}

Test(operating_disk, no_journal_that_is_preserved_takes_the_place_of_another) {
    static const Bytes JOURNAL = {(const uint8_t *)"BWRP\0\0\1\0", REPLAY_PREFIX_BYTES};
    static const Bytes REPLAY = {(const uint8_t *)"BWRP\0\0\1\1", REPLAY_PREFIX_BYTES};
    Cellar cellar;
    Errors errors = {0};
    Journal *journal = begin_preserving(&cellar, &errors);
    Store *store = &cellar.disk.store;
    store->write(journal, 0, bytes_of_text("second"), &errors);
    store->preserve(journal, SHELF_DAMAGED);
    store->write(journal, 0, JOURNAL, &errors);
    store->preserve(journal, SHELF_REPLAYS);
    store->write(journal, 0, bytes_of_text("fourth"), &errors);
    store->write(journal, 6, bytes_of_text(" and more"), &errors);
    store->close(journal, JOURNAL_KEEP);
    assert_no_errors(&errors);
    cellar_close(&cellar);
    assert_holds("state/damaged/20200101-000000-00000000-1.journal", bytes_of_text("first"));
    assert_holds("state/damaged/20200101-000000-00000000-2.journal", bytes_of_text("second"));
    assert_holds("state/replays/20200101-000000-00000000-1.bwr", REPLAY);
    assert_holds("state/journals/20200101-000000-00000000.journal",
                 bytes_of_text("fourth and more"));
}

Test(operating_disk, a_journal_that_cannot_be_preserved_is_not_replaced) {
    Cellar cellar;
    Errors errors = {0};
    Journal *journal = begin_preserving(&cellar, &errors);
    Store *store = &cellar.disk.store;
    cr_assert_eq(rmdir(scratch_path("state/damaged")), 0);
    cr_assert_not(store->write(journal, 0, bytes_of_text("second"), &errors));
    assert_holds("state/journals/20200101-000000-00000000.journal", bytes_of_text("first"));
    folder_make(scratch_path("state/damaged"), &errors);
    cr_assert(store->write(journal, 0, bytes_of_text("second"), &errors));
    assert_holds("state/damaged/20200101-000000-00000000-1.journal", bytes_of_text("first"));
    store->close(journal, JOURNAL_KEEP);
    errors_deinit(&errors);
    cellar_close(&cellar);
}

Test(operating_disk, a_journal_that_has_yet_to_be_preserved_is_not_discarded) {
    Cellar cellar;
    Errors errors = {0};
    Journal *journal = begin_preserving(&cellar, &errors);
    cellar.disk.store.close(journal, JOURNAL_DISCARD);
    cellar_close(&cellar);
    assert_holds("state/journals/20200101-000000-00000000.journal", bytes_of_text("first"));
}

Test(operating_disk, the_draft_of_a_replay_that_a_crash_left_is_removed) {
    const char *draft = scratch_file("state/replays/.draft-Ab12Cd", "half a replay");
    const char *other = scratch_file("state/replays/.notes", "mine");
    Cellar cellar;
    cellar_open(&cellar);
    cellar_close(&cellar);
    cr_assert(!file_exists(draft) && file_exists(other));
}

Test(operating_disk, the_journals_may_be_on_another_file_system) {
    char elsewhere[] = "/dev/shm/breakwater-XXXXXX";
    scratch_file("state/lock", "");
    cr_assert(mkdtemp(elsewhere) && symlink(elsewhere, scratch_path("state/journals")) == 0);
    Cellar cellar;
    cellar_open(&cellar);
    Errors errors = {0};
    Store *store = &cellar.disk.store;
    Journal *journal = store->open(store, &ID);
    bool kept = store->write(journal, 0, bytes_of_text("first"), &errors) &&
                state_has(&cellar.state, SHELF_JOURNALS, &ID);
    store->close(journal, JOURNAL_DISCARD);
    cellar_close(&cellar);
    rmdir(elsewhere);
    assert_no_errors(&errors);
    cr_assert(kept);
}
