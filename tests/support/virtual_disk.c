// The virtual disk. It promises no more than server/io/disk.c does.
#include "tests/support/virtual_disk.h"

#include <assert.h>

#include "common/base/text.h"
#include "common/replay/compress.h"

struct Journal {
    VirtualDisk *disk;
    VirtualFiles *files;
    VirtualCopies *owed_to; // If set, the next write preserves the journal there.
};

static VirtualDisk *disk_of(Store *store) {
    return CONTAINER_OF(store, VirtualDisk, store);
}

static VirtualFiles *find(const VirtualDisk *disk, const char *match) {
    ARRAY_EACH (files, &disk->matches) {
        if (text_equal((*files)->id.text, match)) {
            return *files;
        }
    }
    return NULL;
}

VirtualFiles *virtual_disk_files(VirtualDisk *disk, const char *match) {
    VirtualFiles *files = find(disk, match);
    if (!files) {
        files = NEW(VirtualFiles);
        TEXT_COPY(files->id.text, match);
        ARRAY_PUSH(&disk->matches, files);
    }
    return files;
}

Bytes virtual_files_recording(const VirtualFiles *files) {
    return buffer_bytes(files->replay.count > 0 ? &files->replay : &files->journal);
}

static void replace(Buffer *file, Bytes bytes) {
    file->count = 0;
    buffer_append(file, bytes);
}

static size_t up_to(VirtualDisk *disk, size_t most) {
    return (size_t)(random_next(&disk->random) % (most + 1));
}

static uint64_t chore_end_ms(VirtualDisk *disk) {
    return disk->now_ms + 1 + up_to(disk, VIRTUAL_CHORE_MS_MAX - 1);
}

static void remove_journal(VirtualFiles *files) {
    files->journal.count = files->synced_bytes = 0;
}

static bool list(Store *store, MatchIds *ids, Errors *errors) {
    (void)errors;
    ARRAY_EACH (files, &disk_of(store)->matches) {
        if ((*files)->journal.count > 0) {
            ARRAY_PUSH(ids, (*files)->id);
        }
    }
    return true;
}

static bool load(Store *store, const MatchId *id, Buffer *journal, Buffer *keys, Errors *errors) {
    if (disk_of(store)->unreadable) {
        return errors_add(errors, (Place){id->text, 0}, "input/output error");
    }
    const VirtualFiles *files = virtual_disk_files(disk_of(store), id->text);
    buffer_append(journal, buffer_bytes(&files->journal));
    buffer_append(keys, buffer_bytes(&files->keys));
    disk_of(store)->bytes_read += files->journal.count;
    return journal->count > 0 || errors_add(errors, (Place){id->text, 0}, "no such file");
}

static bool read_excerpt(Store *store, Shelf shelf, const MatchId *id, Excerpt *excerpt,
                         Buffer *out) {
    const VirtualFiles *files = find(disk_of(store), id->text);
    if (!files || disk_of(store)->unreadable) {
        return false;
    }
    const Buffer *shelves[] = {&files->journal, &files->keys, &files->replay, &files->set_aside};
    excerpt->file_size = shelves[shelf]->count;
    if (excerpt->file_size == 0 || excerpt->offset > excerpt->file_size) {
        return false;
    }
    buffer_append(out, (Bytes){shelves[shelf]->items + excerpt->offset, excerpt_size(excerpt)});
    disk_of(store)->bytes_read += excerpt_size(excerpt);
    return true;
}

static void set_aside(Store *store, const MatchId *id, Errors *errors) {
    (void)errors;
    VirtualFiles *files = virtual_disk_files(disk_of(store), id->text);
    if (!disk_of(store)->dead) {
        replace(&files->set_aside, buffer_bytes(&files->journal));
        remove_journal(files);
    }
}

static bool has_space(Store *store) {
    return !disk_of(store)->full;
}

static Journal *open_journal(Store *store, const MatchId *id) {
    Journal *journal = NEW(Journal);
    *journal = (Journal){disk_of(store), .files = virtual_disk_files(disk_of(store), id->text)};
    return journal;
}

// How much of a write gets through. One that is `whole` is all or nothing.
static size_t admit(VirtualDisk *disk, size_t size, bool grows, bool whole) {
    disk->dead = disk->writes_to_live > 0 && --disk->writes_to_live == 0;
    if (disk->full && grows) {
        return whole ? 0 : up_to(disk, size - 1);
    }
    if (!disk->dead) {
        return size;
    }
    return whole || random_chance(&disk->random, 50) ? size * up_to(disk, 1) : up_to(disk, size);
}

static bool report(const Journal *journal, bool written, Errors *errors) {
    return written || errors_add(errors, (Place){journal->files->id.text, 0}, "no space left");
}

static bool write_journal(Journal *journal, size_t offset, Bytes bytes, Errors *errors) {
    VirtualFiles *files = journal->files;
    if (journal->disk->dead) {
        return true;
    }
    assert(offset <= files->journal.count && bytes.size > 0);
    size_t size = admit(journal->disk, bytes.size, true, offset == 0);
    if (offset == 0 && size == 0) {
        return report(journal, false, errors);
    }
    if (journal->owed_to) {
        assert(offset == 0);
        ARRAY_PUSH(journal->owed_to, files->journal);
        journal->owed_to = NULL;
        files->journal = (Buffer){0};
        files->synced_bytes = size;
    } else if (offset < files->synced_bytes) {
        files->synced_bytes = offset;
    }
    files->journal.count = offset;
    buffer_append(&files->journal, (Bytes){bytes.data, size});
    return report(journal, size == bytes.size, errors);
}

static void preserve(Journal *journal, Shelf shelf) {
    journal->owed_to = shelf == SHELF_DAMAGED ? &journal->files->damaged : &journal->files->parts;
}

static bool write_keys(Journal *journal, Bytes keys, Errors *errors) {
    Buffer *file = &journal->files->keys;
    if (journal->disk->dead) {
        return true;
    }
    assert(keys.size >= file->count);
    bool written = admit(journal->disk, keys.size, keys.size > file->count, true) > 0;
    if (written) {
        replace(file, keys);
    }
    return report(journal, written, errors);
}

static void sync_journal(Journal *journal) {
    if (journal->files->sync_ms == 0) {
        journal->files->sync_ms = chore_end_ms(journal->disk);
    }
}

static void close_journal(Journal *journal, JournalFate fate) {
    VirtualFiles *files = journal->files;
    if (fate == JOURNAL_DISCARD && !journal->owed_to && !journal->disk->dead) {
        remove_journal(files);
        files->keys.count = files->synced_keys.count = 0;
    } else if (fate == JOURNAL_ARCHIVE) {
        files->archive_ms = chore_end_ms(journal->disk);
    }
    free(journal);
}

void virtual_disk_init(VirtualDisk *disk, uint64_t seed) {
    *disk = (VirtualDisk){
        .store = {list, load, read_excerpt, set_aside, has_space, open_journal, write_journal,
                  preserve, write_keys, sync_journal, close_journal},
        .random = {seed},
    };
}

static void free_copies(VirtualCopies *copies) {
    ARRAY_EACH (copy, copies) {
        ARRAY_FREE(copy);
    }
    ARRAY_FREE(copies);
}

void virtual_disk_deinit(VirtualDisk *disk) {
    ARRAY_EACH (entry, &disk->matches) {
        VirtualFiles *files = *entry;
        ARRAY_FREE(&files->journal);
        ARRAY_FREE(&files->keys);
        ARRAY_FREE(&files->replay);
        ARRAY_FREE(&files->set_aside);
        ARRAY_FREE(&files->synced_keys);
        free_copies(&files->damaged);
        free_copies(&files->parts);
        free(files);
    }
    ARRAY_FREE(&disk->matches);
}

static bool take_due(uint64_t *due_ms, uint64_t until_ms) {
    bool due = *due_ms > 0 && *due_ms <= until_ms;
    *due_ms = due ? 0 : *due_ms;
    return due;
}

const MatchId *virtual_disk_work(VirtualDisk *disk, uint64_t until_ms) {
    ARRAY_EACH (entry, &disk->matches) {
        VirtualFiles *files = *entry;
        if (take_due(&files->sync_ms, until_ms)) {
            files->synced_bytes = files->journal.count;
            replace(&files->synced_keys, buffer_bytes(&files->keys));
        }
        if (take_due(&files->archive_ms, until_ms)) {
            if (!disk->full) {
                files->replay.count = 0;
                replay_compress(buffer_bytes(&files->journal), &files->replay);
                remove_journal(files);
            }
            return &files->id;
        }
    }
    return NULL;
}

void virtual_disk_forget_chores(VirtualDisk *disk) {
    ARRAY_EACH (files, &disk->matches) {
        (*files)->sync_ms = (*files)->archive_ms = 0;
    }
}

// A disk writes its blocks in any order, so later bytes may be there when earlier ones are not.
static void make_hole(VirtualDisk *disk, uint8_t *bytes, size_t size) {
    bool zeros = random_chance(&disk->random, 50);
    size_t start = up_to(disk, size - 1);
    for (size_t i = start, end = start + up_to(disk, size - start); i < end; i++) {
        bytes[i] = zeros ? 0 : (uint8_t)random_next(&disk->random);
    }
}

void virtual_disk_cut_power(VirtualDisk *disk) {
    ARRAY_EACH (entry, &disk->matches) {
        VirtualFiles *files = *entry;
        Buffer *journal = &files->journal;
        size_t unsynced = journal->count - files->synced_bytes;
        size_t lost = random_chance(&disk->random, 40) ? unsynced : up_to(disk, unsynced);
        if (lost > 0 && random_chance(&disk->random, 30)) {
            memset(journal->items + journal->count - lost, 0, lost);
        } else {
            journal->count -= lost;
        }
        if (lost < unsynced && random_chance(&disk->random, 50)) {
            make_hole(disk, journal->items + files->synced_bytes, unsynced - lost);
        }
        if (random_chance(&disk->random, 50)) {
            replace(&files->keys, buffer_bytes(&files->synced_keys));
        }
        files->synced_bytes = journal->count;
        replace(&files->synced_keys, buffer_bytes(&files->keys));
    }
}
