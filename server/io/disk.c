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
    // What is left of a filling disk is for the matches that have begun.
    FREE_BYTES_MIN = 16 << 20,
    ABANDONED_SECONDS = 90 * 24 * 3600,
};

struct Journal {
    Disk *disk;
    int descriptor; // -1 until the first write, and after one has failed.
    Syncs syncs;
    MatchId id;
    bool is_replacing; // From a call of preserve to the next write that succeeds.
    Shelf owed_to;     // SHELF_JOURNALS unless the old journal has yet to be preserved.
    LIST_ENTRY(Journal) in_disk;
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

static bool read_excerpt(Store *store, Shelf shelf, const MatchId *id, Excerpt *excerpt,
                         Buffer *out) {
    char *path = state_match_path(disk_of(store)->state, shelf, id);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    free(path);
    if (descriptor < 0) {
        return false;
    }
    struct stat status;
    ssize_t got = -1;
    if (fstat(descriptor, &status) == 0 && excerpt->offset <= (uint64_t)status.st_size) {
        excerpt->file_size = (uint64_t)status.st_size;
        size_t size = excerpt_size(excerpt);
        ARRAY_RESERVE(out, size);
        got = pread(descriptor, out->items + out->count, size, (off_t)excerpt->offset);
        out->count += got > 0 ? (size_t)got : 0;
    }
    close(descriptor);
    return got >= 0;
}

// One that is preserved always has a number, so this takes the place of no other.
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
    Disk *disk = disk_of(store);
    Journal *journal = NEW(Journal);
    *journal = (Journal){.disk = disk, .descriptor = -1, .id = *id};
    pthread_mutex_lock(&disk->lock);
    LIST_INSERT_HEAD(&disk->open_journals, journal, in_disk);
    pthread_mutex_unlock(&disk->lock);
    return journal;
}

static void close_descriptor(Journal *journal) {
    if (journal->descriptor >= 0) {
        close(journal->descriptor);
        journal->descriptor = -1;
    }
}

static bool write_afresh(Journal *journal, const char *path, Bytes bytes) {
    char *folder = state_shelf_path(journal->disk->state, SHELF_JOURNALS);
    char *draft = text_format("%s/" FILE_DRAFT_START "journal", folder);
    free(folder);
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

static bool copy_file(const char *from, const char *to, Errors *errors) {
    Buffer bytes = {0};
    bool copied = file_read(from, REPLAY_FILE_BYTES_MAX, &bytes, errors) &&
                  file_save(to, buffer_bytes(&bytes), FILE_SHARED, errors);
    ARRAY_FREE(&bytes);
    return copied;
}

// A link takes no time and no space, but an operator may keep a shelf on another disk.
static bool shelve(Journal *journal, const char *path, Errors *errors) {
    Disk *disk = journal->disk;
    Shelf shelf = journal->owed_to;
    MatchId id = state_numbered_id(disk->state, shelf, &journal->id);
    char *to = state_match_path(disk->state, shelf, &id);
    bool shelved = link(path, to) == 0 || copy_file(path, to, errors);
    free(to);
    if (shelved) {
        journal->owed_to = SHELF_JOURNALS;
        state_sync_shelf(disk->state, shelf);
    }
    if (shelved && shelf == SHELF_REPLAYS) {
        chores_archive(&disk->chores, shelf, &id);
    }
    return shelved;
}

// The one write that waits for the disk, as a draft that was not synced could cost the whole match.
static bool write_replacement(Journal *journal, const char *path, Bytes bytes, Errors *errors) {
    bool written = (journal->owed_to == SHELF_JOURNALS || shelve(journal, path, errors)) &&
                   file_save(path, bytes, FILE_SHARED, errors);
    journal->is_replacing = !written;
    return written;
}

static bool write_unopened(Journal *journal, size_t offset, Bytes bytes, Errors *errors) {
    char *path = state_match_path(journal->disk->state, SHELF_JOURNALS, &journal->id);
    bool written;
    if (journal->is_replacing) {
        written = write_replacement(journal, path, bytes, errors);
    } else if (offset == 0) {
        written = write_afresh(journal, path, bytes) || fail(journal, SHELF_JOURNALS, errors);
    } else {
        written =
            write_reopened(journal, path, offset, bytes) || fail(journal, SHELF_JOURNALS, errors);
    }
    free(path);
    return written;
}

static bool write_journal(Journal *journal, size_t offset, Bytes bytes, Errors *errors) {
    bool written = offset == 0 || journal->descriptor < 0
                       ? write_unopened(journal, offset, bytes, errors)
                       : file_write_at(journal->descriptor, bytes, (off_t)offset) ||
                             fail(journal, SHELF_JOURNALS, errors);
    if (!written) {
        close_descriptor(journal);
    }
    return written;
}

static void preserve(Journal *journal, Shelf shelf) {
    close_descriptor(journal);
    journal->is_replacing = true;
    journal->owed_to = shelf;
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

static void close_journal(Journal *journal, JournalFate fate) {
    Disk *disk = journal->disk;
    // Damage can take a long match back to its lobby, and this may be the only copy.
    if (fate == JOURNAL_DISCARD && journal->owed_to == SHELF_JOURNALS) {
        state_remove(disk->state, SHELF_JOURNALS, &journal->id);
        state_remove(disk->state, SHELF_KEYS, &journal->id);
    } else if (fate == JOURNAL_ARCHIVE) {
        chores_archive(&disk->chores, SHELF_JOURNALS, &journal->id);
    }
    close_descriptor(journal);
    chores_forget(&journal->syncs);
    pthread_mutex_lock(&disk->lock);
    LIST_REMOVE(journal, in_disk);
    pthread_mutex_unlock(&disk->lock);
    free(journal);
}

void disk_init(Disk *disk, uv_loop_t *loop, const State *state, Lobby *lobby) {
    *disk = (Disk){
        .store = {list, load, read_excerpt, set_aside, has_space, open_journal, write_journal,
                  preserve, write_keys, sync_journal, close_journal},
        .state = state,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    chores_init(&disk->chores, loop, state, lobby);
}

static bool is_open(const Disk *disk, const MatchId *id) {
    const Journal *journal = LIST_FIRST(&disk->open_journals);
    while (journal && !text_equal(journal->id.text, id->text)) {
        journal = LIST_NEXT(journal, in_disk);
    }
    return journal != NULL;
}

static bool is_abandoned(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && time(NULL) - status.st_mtime >= ABANDONED_SECONDS;
}

bool disk_delete_if_abandoned(Disk *disk, const MatchId *id, Errors *errors) {
    char *path = state_match_path(disk->state, SHELF_JOURNALS, id);
    // Its blocks are freed when this is closed, and so not while the loop may wait for the lock.
    int descriptor = is_abandoned(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool deleted = false;
    if (descriptor >= 0) {
        pthread_mutex_lock(&disk->lock);
        deleted = !is_open(disk, id) && is_abandoned(path) &&
                  (unlink(path) == 0 ||
                   errors_add(errors, (Place){path, 0}, "cannot prune: %s", strerror(errno)));
        pthread_mutex_unlock(&disk->lock);
        close(descriptor);
    }
    free(path);
    return deleted;
}
