// All that the core needs of the outside: a disk, a log and chance. server/io gives it real ones,
// and the fault simulation, virtual ones. None of them calls back into the core while it is called.
#pragma once

#include "common/base/errors.h"
#include "common/wire/request.h"

typedef struct {
    char text[MATCH_ID_BYTES];
} MatchId;

typedef ARRAY(MatchId) MatchIds;

// An open journal, along with its keys.
typedef struct Journal Journal;

typedef enum {
    JOURNAL_KEEP,
    JOURNAL_DISCARD, // With its keys.
    JOURNAL_ARCHIVE, // Turns it into a replay; lobby_archived is called later, however that went.
} JournalFate;

typedef struct Store Store;

// A failure is added to `errors`.
struct Store {
    // In the order of their ids, and so oldest first.
    bool (*list)(Store *store, MatchIds *ids, Errors *errors);
    // Keys that are missing are left empty.
    bool (*load)(Store *store, const MatchId *id, Buffer *journal, Buffer *keys, Errors *errors);
    // Moves a journal, whole, to where it is never read again.
    void (*set_aside)(Store *store, const MatchId *id, Errors *errors);
    bool (*has_space)(Store *store);

    // Touches nothing yet.
    Journal *(*open)(Store *store, const MatchId *id);
    // Makes the journal its first `offset` bytes and then `bytes`. From 0, that is one step: a
    // crash leaves the old journal or the new.
    bool (*write)(Journal *journal, size_t offset, Bytes bytes, Errors *errors);
    // Keys never shrink.
    bool (*write_keys)(Journal *journal, Bytes keys, Errors *errors);
    // Starts to make both proof against a power cut.
    void (*sync)(Journal *journal);
    void (*close)(Journal *journal, JournalFate fate);

    // Each fails if there is no such thing. A match's replay is its journal until it is finished.
    bool (*read_keys)(Store *store, const MatchId *id, Buffer *keys);
    bool (*read_replay)(Store *store, const MatchId *id, uint64_t offset, size_t size_max,
                        Buffer *part, uint64_t *whole_size);
};

typedef enum {
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

// Every member but the name may be NULL, and may be a stranger's text. None is ever a secret.
typedef struct {
    LogLevel level;
    const char *name;
    const char *room;
    const char *player;
    const char *address;
    const char *detail;
} LogEvent;

typedef struct Services Services;

struct Services {
    Store *store;
    void (*log)(Services *services, const LogEvent *event);
    // Fit for secrets.
    uint64_t (*draw)(Services *services);
    uint64_t (*seconds_since_1970)(Services *services);
};

// An event for each error.
void services_log_errors(Services *services, LogEvent event, const Errors *errors);
