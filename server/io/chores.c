// Syncing and archiving, on libuv's threads. A chore opens its own files, so it shares nothing with
// the loop while it runs.
#include "server/io/chores.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/files/files.h"
#include "common/replay/compress.h"
#include "common/replay/replay.h"
#include "server/io/clock.h"

enum {
    // Of libuv's four threads. One more makes replays, and TLS handshakes must find the last free.
    SYNCS_AT_ONCE = 2
};

struct Chore {
    uv_work_t work;
    Chores *chores;
    MatchId id;
    bool is_new;
    Errors errors;
    // The loop's.
    Syncs *syncs;
    STAILQ_ENTRY(Chore) in_queue;
};

static void sync_shelf(Chore *chore, Shelf shelf) {
    char *path = state_match_path(chore->chores->state, shelf, &chore->id);
    char *folder = path_folder(path);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool synced =
        descriptor >= 0 && fdatasync(descriptor) == 0 && (!chore->is_new || folder_sync(folder));
    // A journal that has gone was archived or discarded meanwhile.
    if (!synced && errno != ENOENT) {
        errors_add(&chore->errors, (Place){path, 0}, "cannot sync: %s", strerror(errno));
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    free(folder);
    free(path);
}

static void sync_files(uv_work_t *work) {
    Chore *chore = CONTAINER_OF(work, Chore, work);
    if (chore->is_new) {
        sync_shelf(chore, SHELF_KEYS);
    }
    sync_shelf(chore, SHELF_JOURNALS);
}

static void report(Chore *chore, const char *event) {
    Lobby *lobby = chore->chores->lobby;
    lobby->counters.journal_errors += chore->errors.count > 0;
    services_log_errors(lobby->services, (LogEvent){.level = LOG_ERROR, .name = event},
                        &chore->errors);
    errors_deinit(&chore->errors);
}

static void sync_next(Chores *chores);

static void after_sync(uv_work_t *work, int status) {
    (void)status;
    Chore *chore = CONTAINER_OF(work, Chore, work);
    report(chore, "sync_fails");
    chore->chores->syncing--;
    sync_next(chore->chores);
    free(chore);
}

static void sync_next(Chores *chores) {
    Chore *chore = STAILQ_FIRST(&chores->unsynced);
    if (chore && chores->syncing < SYNCS_AT_ONCE) {
        STAILQ_REMOVE_HEAD(&chores->unsynced, in_queue);
        if (chore->syncs) {
            chore->syncs->waiting = NULL;
        }
        chores->syncing++;
        uv_queue_work(chores->loop, &chore->work, sync_files, after_sync);
    }
}

void chores_sync(Chores *chores, const MatchId *id, Syncs *syncs) {
    if (!syncs->waiting) {
        syncs->waiting = NEW(Chore);
        *syncs->waiting = (Chore){.chores = chores, .id = *id, .syncs = syncs};
        if (STAILQ_EMPTY(&chores->unsynced)) {
            STAILQ_INIT(&chores->unsynced);
        }
        STAILQ_INSERT_TAIL(&chores->unsynced, syncs->waiting, in_queue);
    }
    syncs->waiting->is_new |= syncs->is_new;
    syncs->is_new = false;
    sync_next(chores);
}

void chores_forget(Syncs *syncs) {
    if (syncs->waiting) {
        syncs->waiting->syncs = NULL;
    }
}

// The journal goes only once the replay is safe. If that fails, the next start tries again.
static void archive(uv_work_t *work) {
    Chore *chore = CONTAINER_OF(work, Chore, work);
    char *from = state_match_path(chore->chores->state, SHELF_JOURNALS, &chore->id);
    char *to = state_match_path(chore->chores->state, SHELF_REPLAYS, &chore->id);
    Buffer journal = {0};
    Buffer replay = {0};
    Storage storage;
    if (file_read(from, REPLAY_FILE_BYTES_MAX, &journal, &chore->errors) &&
        replay_prefix_read((Source){from, buffer_bytes(&journal)}, &storage, &chore->errors)) {
        replay_compress(buffer_bytes(&journal), &replay);
        if (file_save(to, buffer_bytes(&replay), FILE_SHARED, &chore->errors)) {
            unlink(from);
        }
    }
    ARRAY_FREE(&replay);
    ARRAY_FREE(&journal);
    free(to);
    free(from);
}

static void archive_next(Chores *chores);

static void after_archive(uv_work_t *work, int status) {
    (void)status;
    Chore *chore = CONTAINER_OF(work, Chore, work);
    report(chore, "archive_fails");
    lobby_archived(chore->chores->lobby, &chore->id, clock_now_ms());
    archive_next(chore->chores);
    free(chore);
}

static void archive_next(Chores *chores) {
    chores->archiving = chores->unarchived.count > 0;
    if (!chores->archiving) {
        ARRAY_FREE(&chores->unarchived);
        return;
    }
    Chore *chore = NEW(Chore);
    *chore = (Chore){.chores = chores, .id = chores->unarchived.items[0]};
    ARRAY_REMOVE(&chores->unarchived, 0, 1);
    uv_queue_work(chores->loop, &chore->work, archive, after_archive);
}

void chores_archive(Chores *chores, const MatchId *id) {
    ARRAY_PUSH(&chores->unarchived, *id);
    if (!chores->archiving) {
        archive_next(chores);
    }
}
