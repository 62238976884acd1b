// Where the core keeps its matches. Nothing here calls back into the core while it is called, and a
// failure is added to `errors`.
#pragma once

#include "common/base/errors.h"
#include "server/core/match_id.h"

typedef enum {
    SHELF_JOURNALS, // Matches that are not over.
    SHELF_KEYS,     // Their secrets, and those of finished ones.
    SHELF_REPLAYS,
    SHELF_DAMAGED, // Journals as they were found. They are never read again.
    SHELF_COUNT,
} Shelf;

// An open journal, along with its keys.
typedef struct Journal Journal;

typedef enum {
    JOURNAL_KEEP,
    JOURNAL_DISCARD, // With its keys, unless it has yet to be preserved.
    JOURNAL_ARCHIVE, // Turns it into a replay; lobby_archived is called later, however that went.
} JournalFate;

// Part of a file.
typedef struct {
    uint64_t offset;
    size_t size_max;
    uint64_t file_size; // Set by reading.
} Excerpt;

// How much of it the file has, if it begins within the file.
static inline size_t excerpt_size(const Excerpt *excerpt) {
    uint64_t rest = excerpt->file_size - excerpt->offset;
    return rest < excerpt->size_max ? (size_t)rest : excerpt->size_max;
}

typedef struct Store Store;

struct Store {
    // The journals, oldest first.
    bool (*list)(Store *store, MatchIds *ids, Errors *errors);
    // Keys that are missing are left empty.
    bool (*load)(Store *store, const MatchId *id, Buffer *journal, Buffer *keys, Errors *errors);
    // Appends to `out`. Fails if there is no such file, or it ends before the excerpt begins.
    bool (*read)(Store *store, Shelf shelf, const MatchId *id, Excerpt *excerpt, Buffer *out);
    // Moves a journal to SHELF_DAMAGED.
    void (*set_aside)(Store *store, const MatchId *id, Errors *errors);
    bool (*has_space)(Store *store);

    // Touches nothing yet. A journal that is not open may be deleted: see lobby_forget.
    Journal *(*open)(Store *store, const MatchId *id);
    // Makes the journal its first `offset` bytes and then `bytes`. From 0, that is one step: a
    // crash leaves the old journal or the new.
    bool (*write)(Journal *journal, size_t offset, Bytes bytes, Errors *errors);
    // The next write, which must be from 0, first leaves the journal as it stands on that shelf,
    // under a name of its own. It is proof against a power cut when it returns.
    void (*preserve)(Journal *journal, Shelf shelf);
    // Keys never shrink.
    bool (*write_keys)(Journal *journal, Bytes keys, Errors *errors);
    // Starts to make both proof against a power cut.
    void (*sync)(Journal *journal);
    void (*close)(Journal *journal, JournalFate fate);
};
