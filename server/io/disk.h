// The core's store, as files in the state folder.
#pragma once

#include <pthread.h>

#include "server/io/chores.h"

typedef struct {
    Store store;
    const State *state;
    Chores chores;
    bool at_cap; // Set by a Quota, if there is one.
    // While another thread holds this, no journal is opened or closed.
    pthread_mutex_t lock;
    LIST_HEAD(, Journal) open_journals;
} Disk;

// `state` and `lobby` must outlive the loop's run.
void disk_init(Disk *disk, uv_loop_t *loop, const State *state, Lobby *lobby);

// Deletes a journal that is not open, and has not been written to for 90 days. It may be called on
// any thread, while a player comes back for the match. The caller tells the lobby.
bool disk_delete_if_abandoned(Disk *disk, const MatchId *id, Errors *errors);
