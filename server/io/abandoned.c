// Trimming and deleting journals, which a player may come back for at any moment.
#include "server/io/abandoned.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/replay/replay.h"

enum {
    SECONDS_PER_HOUR = 3600,
    // A smaller journal has little to give, and is spared being read at every survey.
    TRIMMED_BYTES_MIN = 32 * 1024,
};

typedef struct {
    Disk *disk;
    const MatchId *id;
    int32_t idle_hours;
    char *path;
    struct stat status;
} IdleJournal;

static IdleJournal idle_journal(Disk *disk, const MatchId *id, int32_t idle_hours) {
    return (IdleJournal){disk, id, idle_hours,
                         .path = state_match_path(disk->state, SHELF_JOURNALS, id)};
}

static bool is_idle(IdleJournal *journal) {
    return stat(journal->path, &journal->status) == 0 &&
           time(NULL) - journal->status.st_mtime >= (time_t)journal->idle_hours * SECONDS_PER_HOUR;
}

// Puts `draft` in the journal's place, or with NULL deletes it, unless it has come into use.
static bool replace(IdleJournal *journal, const char *draft, Errors *errors) {
    const char *path = journal->path;
    // Its blocks are freed when this is closed, and so not while the loop may wait for the lock.
    int old = open(path, O_RDONLY | O_CLOEXEC);
    pthread_mutex_lock(&journal->disk->lock);
    bool replaced = old >= 0 && is_idle(journal) && !disk_has_open(journal->disk, journal->id) &&
                    ((draft ? rename(draft, path) : unlink(path)) == 0 ||
                     errors_add(errors, (Place){path, 0}, "cannot prune: %s", strerror(errno)));
    pthread_mutex_unlock(&journal->disk->lock);
    if (old >= 0) {
        close(old);
    }
    return replaced;
}

static void write_trimmed(const Replay *replay, Buffer *out) {
    replay_prefix_write(STORAGE_PLAIN, out);
    buffer_append(out, (Bytes){replay->records.items, replay->marks.items[0].offset});
    RecordCursor cursor = replay_cursor(replay, replay_mark_at(replay, TICKS_MAX));
    Record checkpoint;
    record_cursor_next(&cursor, &checkpoint);
    checkpoint.checkpoint.role = CHECKPOINT_STARTS;
    record_write(&checkpoint, out);
    buffer_append(out, cursor.rest);
    record_cursor_deinit(&cursor);
}

// What is wrong with a journal is for recovery to report.
static bool read_trimmed(const char *path, Buffer *trimmed) {
    Errors ignored = {0};
    Buffer file = {0};
    Replay replay = {0};
    bool trimmable = file_read(path, REPLAY_FILE_BYTES_MAX, &file, &ignored) &&
                     replay_open(&replay, (Source){path, buffer_bytes(&file)}, &ignored) &&
                     !replay.complete && replay.marks.count > 1;
    if (trimmable) {
        write_trimmed(&replay, trimmed);
    }
    replay_close(&replay);
    ARRAY_FREE(&file);
    errors_deinit(&ignored);
    return trimmable;
}

bool abandoned_trim(Disk *disk, const MatchId *id, int32_t idle_hours, Errors *errors) {
    IdleJournal journal = idle_journal(disk, id, idle_hours);
    char *draft = text_format("%s/trimmed.draft", disk->state->folder);
    Buffer bytes = {0};
    bool trimmed = false;
    if (is_idle(&journal) && journal.status.st_size >= TRIMMED_BYTES_MIN &&
        read_trimmed(journal.path, &bytes) &&
        file_save(draft, buffer_bytes(&bytes), FILE_SHARED, errors)) {
        // The file's time goes on saying when the match was last played.
        const struct timespec times[] = {journal.status.st_atim, journal.status.st_mtim};
        utimensat(AT_FDCWD, draft, times, 0);
        trimmed = replace(&journal, draft, errors);
        unlink(draft);
    }
    ARRAY_FREE(&bytes);
    free(draft);
    free(journal.path);
    return trimmed;
}

bool abandoned_delete(Disk *disk, const MatchId *id, int32_t idle_hours, Errors *errors) {
    IdleJournal journal = idle_journal(disk, id, idle_hours);
    bool deleted = is_idle(&journal) && replace(&journal, NULL, errors);
    if (deleted) {
        state_remove(disk->state, SHELF_KEYS, id);
    }
    free(journal.path);
    return deleted;
}
