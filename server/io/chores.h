// Disk work that is too slow for the loop: syncing journals, and making replays of finished ones.
// The loop runs on until every chore is done.
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "server/core/lobby.h"
#include "server/io/state.h"

typedef struct Chore Chore;

typedef struct {
    uv_loop_t *loop;
    const State *state;
    Lobby *lobby;
    STAILQ_HEAD(, Chore) unsynced;
    int32_t syncing;
    // One archive at a time, so that syncs never queue behind a row of them.
    MatchIds unarchived;
    bool archiving;
} Chores;

// One journal's syncs. All zeros is ready.
typedef struct {
    Chore *waiting;
    bool is_new; // The journal or its keys have been made or rewritten since the last.
} Syncs;

// One that has yet to start does for this too.
void chores_sync(Chores *chores, const MatchId *id, Syncs *syncs);
// Before the memory of `syncs` goes.
void chores_forget(Syncs *syncs);

void chores_archive(Chores *chores, const MatchId *id);
