// Journals and keys as files. A write goes to the kernel at once, which is all that outliving the
// process takes; outliving the machine takes a sync, and that is a chore.
#include "server/io/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/replay/replay.h"

enum {
    KEYS_BYTES_MAX = 64 * 1024,
    // What is left of a filling disk is for the matches that have begun.
    FREE_BYTES_MIN = 16 << 20,
};

struct Journal {
    Disk *disk;
    int descriptor; // -1 until the first write, and after one has failed.
    Syncs syncs;
    MatchId id;
};

static Disk *disk_of(Store *store) {
    return CONTAINER_OF(store, Disk, store);
}

static bool fail(const Journal *journal, Shelf shelf, Errors *errors) {
    const char *cause = strerror(errno);
    char *path = state_match_path(journal->disk->state, shelf, &journal->id);
    errors_add(errors, (Place){path, 0}, "cannot write: %s", cause);
    free(path);
    return false;
}

static bool list(Store *store, MatchIds *ids, Errors *errors) {
    return state_list(disk_of(store)->state, SHELF_JOURNALS, ids, errors);
}

static bool load(Store *store, const MatchId *id, Buffer *journal, Buffer *keys, Errors *errors) {
    char *path = state_match_path(disk_of(store)->state, SHELF_JOURNALS, id);
    char *keys_path = state_match_path(disk_of(store)->state, SHELF_KEYS, id);
    bool loaded = file_read(path, REPLAY_FILE_BYTES_MAX, journal, errors) &&
                  (!file_exists(keys_path) || file_read(keys_path, KEYS_BYTES_MAX, keys, errors));
    free(keys_path);
    free(path);
    return loaded;
}

static void set_aside(Store *store, const MatchId *id, Errors *errors) {
    char *from = state_match_path(disk_of(store)->state, SHELF_JOURNALS, id);
    char *to = state_match_path(disk_of(store)->state, SHELF_DAMAGED, id);
    if (rename(from, to) == 0) {
        errors_add(errors, (Place){to, 0}, "the journal is kept here");
    } else {
        errors_add(errors, (Place){from, 0}, "cannot be moved: %s", strerror(errno));
    }
    free(to);
    free(from);
}

static bool has_space(Store *store) {
    struct statvfs status;
    return !disk_of(store)->at_cap && statvfs(disk_of(store)->state->folder, &status) == 0 &&
           (uint64_t)status.f_bavail * status.f_frsize >= FREE_BYTES_MIN;
}

static Journal *open_journal(Store *store, const MatchId *id) {
    Journal *journal = NEW(Journal);
    *journal = (Journal){.disk = disk_of(store), .descriptor = -1, .id = *id};
    return journal;
}

static void close_descriptor(Journal *journal) {
    if (journal->descriptor >= 0) {
        close(journal->descriptor);
        journal->descriptor = -1;
    }
}

static bool write_afresh(Journal *journal, const char *path, Bytes bytes) {
    // One name for every draft, so that crashes cannot leave a heap of them.
    char *draft = text_format("%s/journal.draft", journal->disk->state->folder);
    close_descriptor(journal);
    journal->descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, FILE_SHARED);
    journal->syncs.is_new = true;
    bool written = journal->descriptor >= 0 && file_write_at(journal->descriptor, bytes, 0) &&
                   rename(draft, path) == 0;
    free(draft);
    return written;
}

// This is where a torn tail, or the part of a write that failed, is cut off.
static bool write_reopened(Journal *journal, const char *path, size_t offset, Bytes bytes) {
    journal->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    return journal->descriptor >= 0 && ftruncate(journal->descriptor, (off_t)offset) == 0 &&
           file_write_at(journal->descriptor, bytes, (off_t)offset);
}

static bool write_journal(Journal *journal, size_t offset, Bytes bytes, Errors *errors) {
    bool written;
    if (offset > 0 && journal->descriptor >= 0) {
        written = file_write_at(journal->descriptor, bytes, (off_t)offset);
    } else {
        char *path = state_match_path(journal->disk->state, SHELF_JOURNALS, &journal->id);
        written = offset == 0 ? write_afresh(journal, path, bytes)
                              : write_reopened(journal, path, offset, bytes);
        free(path);
    }
    if (!written) {
        fail(journal, SHELF_JOURNALS, errors);
        close_descriptor(journal);
    }
    return written;
}

static bool write_keys(Journal *journal, Bytes keys, Errors *errors) {
    char *path = state_match_path(journal->disk->state, SHELF_KEYS, &journal->id);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, FILE_PRIVATE);
    bool written = (descriptor >= 0 && file_write_at(descriptor, keys, 0)) ||
                   fail(journal, SHELF_KEYS, errors);
    if (descriptor >= 0) {
        close(descriptor);
    }
    free(path);
    journal->syncs.is_new = true;
    return written;
}

static void sync_journal(Journal *journal) {
    chores_sync(&journal->disk->chores, &journal->id, &journal->syncs);
}

static void remove_from(const Journal *journal, Shelf shelf) {
    char *path = state_match_path(journal->disk->state, shelf, &journal->id);
    unlink(path);
    free(path);
}

static void close_journal(Journal *journal, JournalFate fate) {
    if (fate == JOURNAL_DISCARD) {
        remove_from(journal, SHELF_JOURNALS);
        remove_from(journal, SHELF_KEYS);
    } else if (fate == JOURNAL_ARCHIVE) {
        chores_archive(&journal->disk->chores, &journal->id);
    }
    close_descriptor(journal);
    chores_forget(&journal->syncs);
    free(journal);
}

static bool read_part(const State *state, Shelf shelf, const MatchId *id, uint64_t offset,
                      size_t size_max, Buffer *part, uint64_t *whole_size) {
    char *path = state_match_path(state, shelf, id);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    free(path);
    if (descriptor < 0) {
        return false;
    }
    ARRAY_RESERVE(part, size_max);
    struct stat status;
    ssize_t size = fstat(descriptor, &status) == 0 && offset <= (uint64_t)status.st_size
                       ? pread(descriptor, part->items + part->count, size_max, (off_t)offset)
                       : -1;
    close(descriptor);
    if (size >= 0) {
        part->count += (size_t)size;
        *whole_size = (uint64_t)status.st_size;
    }
    return size >= 0;
}

static bool read_keys(Store *store, const MatchId *id, Buffer *keys) {
    return read_part(disk_of(store)->state, SHELF_KEYS, id, 0, KEYS_BYTES_MAX, keys,
                     &(uint64_t){0});
}

static bool read_replay(Store *store, const MatchId *id, uint64_t offset, size_t size_max,
                        Buffer *part, uint64_t *whole_size) {
    const State *state = disk_of(store)->state;
    return read_part(state, SHELF_REPLAYS, id, offset, size_max, part, whole_size) ||
           read_part(state, SHELF_JOURNALS, id, offset, size_max, part, whole_size);
}

void disk_init(Disk *disk, uv_loop_t *loop, const State *state, Lobby *lobby) {
    *disk = (Disk){
        .store = {list, load, set_aside, has_space, open_journal, write_journal, write_keys,
                  sync_journal, close_journal, read_keys, read_replay},
        .state = state,
        .chores = {.loop = loop, .state = state, .lobby = lobby},
    };
}
