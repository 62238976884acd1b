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

struct Chore {
    uv_work_t work;
    Chores *chores;
    ChoreKind kind;
    MatchId id;
    Shelf shelf; // For an archive.
    bool is_new; // For a sync.
    Errors errors;
    // The loop's.
    Syncs *syncs;
    STAILQ_ENTRY(Chore) in_queue;
};

static void sync_shelf(Chore *chore, Shelf shelf) {
    char *path = state_match_path(chore->chores->state, shelf, &chore->id);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool synced = descriptor >= 0 && fdatasync(descriptor) == 0 &&
                  (!chore->is_new || state_sync_shelf(chore->chores->state, shelf));
    // A journal that has gone was archived or discarded meanwhile.
    if (!synced && errno != ENOENT) {
        errors_add(&chore->errors, (Place){path, 0}, "cannot sync: %s", strerror(errno));
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    free(path);
}

static void sync_files(uv_work_t *work) {
    Chore *chore = CONTAINER_OF(work, Chore, work);
    if (chore->is_new) {
        sync_shelf(chore, SHELF_KEYS);
    }
    sync_shelf(chore, SHELF_JOURNALS);
}

// The journal goes only once the replay is safe. If that fails, the next start tries again.
static void archive(uv_work_t *work) {
    Chore *chore = CONTAINER_OF(work, Chore, work);
    char *from = state_match_path(chore->chores->state, chore->shelf, &chore->id);
    char *to = state_match_path(chore->chores->state, SHELF_REPLAYS, &chore->id);
    Buffer journal = {0};
    Buffer replay = {0};
    Storage storage;
    if (file_read(from, REPLAY_FILE_BYTES_MAX, &journal, &chore->errors) &&
        replay_prefix_read((Source){from, buffer_bytes(&journal)}, &storage, &chore->errors)) {
        replay_compress(buffer_bytes(&journal), &replay);
        if (file_save(to, buffer_bytes(&replay), FILE_SHARED, &chore->errors) &&
            chore->shelf != SHELF_REPLAYS) {
            unlink(from);
        }
    }
    ARRAY_FREE(&replay);
    ARRAY_FREE(&journal);
    free(to);
    free(from);
}

// Between them they take three of libuv's four threads. TLS handshakes must not wait for those, and
// share the last only with the quota's survey.
static const struct {
    uv_work_cb run;
    int32_t at_once;
    const char *failure;
} KINDS[CHORE_KIND_COUNT] = {
    [CHORE_SYNC] = {sync_files, 2, "sync_fails"},
    [CHORE_ARCHIVE] = {archive, 1, "archive_fails"},
};

static void start_next(Chores *chores, ChoreKind kind);

static void after_chore(uv_work_t *work, int status) {
    (void)status;
    Chore *chore = CONTAINER_OF(work, Chore, work);
    Chores *chores = chore->chores;
    lobby_report_store(chores->lobby, KINDS[chore->kind].failure, &chore->errors);
    if (chore->kind == CHORE_ARCHIVE) {
        lobby_archived(chores->lobby, &chore->id, clock_now_ms());
    }
    chores->queues[chore->kind].running--;
    start_next(chores, chore->kind);
    free(chore);
}

static void start_next(Chores *chores, ChoreKind kind) {
    ChoreQueue *queue = &chores->queues[kind];
    Chore *chore = STAILQ_FIRST(&queue->waiting);
    if (chore && queue->running < KINDS[kind].at_once) {
        STAILQ_REMOVE_HEAD(&queue->waiting, in_queue);
        if (chore->syncs) {
            chore->syncs->waiting = NULL;
        }
        queue->running++;
        uv_queue_work(chores->loop, &chore->work, KINDS[kind].run, after_chore);
    }
}

static Chore *enqueue(Chores *chores, ChoreKind kind, const MatchId *id) {
    Chore *chore = NEW(Chore);
    *chore = (Chore){.chores = chores, .kind = kind, .id = *id};
    STAILQ_INSERT_TAIL(&chores->queues[kind].waiting, chore, in_queue);
    return chore;
}

void chores_init(Chores *chores, uv_loop_t *loop, const State *state, Lobby *lobby) {
    *chores = (Chores){.loop = loop, .state = state, .lobby = lobby};
    for (ChoreKind kind = 0; kind < CHORE_KIND_COUNT; kind++) {
        STAILQ_INIT(&chores->queues[kind].waiting);
    }
}

void chores_sync(Chores *chores, const MatchId *id, Syncs *syncs) {
    if (!syncs->waiting) {
        syncs->waiting = enqueue(chores, CHORE_SYNC, id);
        syncs->waiting->syncs = syncs;
    }
    syncs->waiting->is_new |= syncs->is_new;
    syncs->is_new = false;
    start_next(chores, CHORE_SYNC);
}

void chores_forget(Syncs *syncs) {
    if (syncs->waiting) {
        syncs->waiting->syncs = NULL;
    }
}

void chores_archive(Chores *chores, Shelf shelf, const MatchId *id) {
    enqueue(chores, CHORE_ARCHIVE, id)->shelf = shelf;
    start_next(chores, CHORE_ARCHIVE);
}
