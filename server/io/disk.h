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

// On any thread, with the lock held.
bool disk_has_open(const Disk *disk, const MatchId *id);
