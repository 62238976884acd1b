// The core's store, as files in the state folder.
#pragma once

#include "server/io/chores.h"

typedef struct {
    Store store;
    const State *state;
    Chores chores;
    bool at_cap; // Set by a Quota, if there is one.
} Disk;

// `state` and `lobby` must outlive the loop's run.
void disk_init(Disk *disk, uv_loop_t *loop, const State *state, Lobby *lobby);
