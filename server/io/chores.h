// Disk work that is too slow for the loop: syncing journals, and making replays of finished ones.
// The loop runs on until every chore is done.
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "server/core/lobby.h"
#include "server/io/state.h"

typedef enum {
    CHORE_SYNC,
    CHORE_ARCHIVE,
    CHORE_KIND_COUNT,
} ChoreKind;

typedef struct Chore Chore;

typedef struct {
    STAILQ_HEAD(, Chore) waiting;
    int32_t running;
} ChoreQueue;

typedef struct {
    uv_loop_t *loop;
    const State *state;
    Lobby *lobby;
    ChoreQueue queues[CHORE_KIND_COUNT];
} Chores;

// One journal's syncs. All zeros is ready.
typedef struct {
    Chore *waiting;
    bool is_new; // The journal or its keys have been made or rewritten since the last.
} Syncs;

void chores_init(Chores *chores, uv_loop_t *loop, const State *state, Lobby *lobby);

// One that has yet to start does for this too.
void chores_sync(Chores *chores, const MatchId *id, Syncs *syncs);
// Before the memory of `syncs` goes.
void chores_forget(Syncs *syncs);

// Puts a replay in the place of the journal that lies on that shelf.
void chores_archive(Chores *chores, Shelf shelf, const MatchId *id);
