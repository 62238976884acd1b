// Simulates a replay again from its orders: to verify it, or to go on playing from some moment.
#pragma once

#include "common/replay/replay.h"

// The most work that one replay may ask for: about a minute's, or a month of a usual match.
#define RERUN_EFFORT_MAX UINT64_C(20000000000)

typedef enum {
    VERDICT_SAME,
    VERDICT_DIFFERS,
    VERDICT_OTHER_RULES, // The parts recorded under these rules, if any, are the same.
    VERDICT_TOO_COSTLY,
} Verdict;

typedef struct {
    Verdict verdict;
    int32_t first_bad_tick; // -1 unless it differs.
    const char *cause;      // What differs.
    int32_t other_rules_version;
} Verification;

// Compares every hash, checkpoint and snapshot with what the rules give.
Verification replay_verify(const Replay *replay, uint64_t effort_max);
// Adds an error unless the verdict is VERDICT_SAME.
void verification_report(const Verification *verification, const char *file, Errors *errors);

// Starts a world as it was at the end of `tick`, from the checkpoint before. Under the rules that
// recorded it, that is exact or it fails; under others, the orders since are tried again. The world
// plays with `replay->content`.
bool replay_world_at(const Replay *replay, int32_t tick, World *world, const char *file,
                     Errors *errors);
