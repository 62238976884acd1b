// Replays, journals and scenarios on disk.
#pragma once

#include "common/scenario/scenario.h"

// After a failure the replay needs no replay_close.
bool replay_load(Replay *replay, const char *path, Errors *errors);

// Reads a scenario whose name is its path: the content that it names is found beside that.
bool scenario_read_beside(Scenario *scenario, Source source, Errors *errors);

typedef struct {
    bool ok;
    bool complete; // A replay has its end; a scenario was run to its own.
    int32_t ticks;
    Hash hash;
    int32_t first_bad_tick; // -1 if none is known.
} FileVerdict;

// Simulates a replay or a journal again, or runs a scenario. Says why unless it is ok.
FileVerdict replay_verify_file(const char *path, Errors *errors);
