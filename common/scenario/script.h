// The [play] section of a scenario, as steps.
#pragma once

#include "common/scenario/claim.h"

enum {
    SCRIPT_STEPS_MAX = 1000000,
    EVERYONE = SEATS_MAX, // As an order's seat: each person who is present.
};

typedef enum {
    STEP_AT,         // count: a tick
    STEP_WAIT,       // count: ticks
    STEP_WAIT_UNTIL, // claim
    STEP_PLAY,       // count: waves
    STEP_COMMAND,    // order, refusal
    STEP_EXPECT,     // claim
    STEP_RESTORE,    // ends
} StepKind;

typedef struct {
    size_t view;
    size_t hidden;
} StateOffsets;

typedef struct {
    StepKind kind;
    int line;
    Refusal refusal;
    union {
        int32_t count;
        Claim claim;
        Order order;
        StateOffsets ends; // Of its checkpoint, which starts where the one before it ends.
    };
} Step;

// All zeros is an empty script.
typedef struct {
    ARRAY(Step) steps;
    // The words of all its checkpoints.
    Words view;
    Words hidden;
    int unrestored_line; // Of the first `state` since the last `restore`, or 0.
} Script;

// Reads one line. `phrases` has its content, errors and place set.
void script_read_line(Script *script, Phrases *phrases, const char *line);
// After the last line: fails if the script is empty, or ends within a checkpoint.
bool script_check_end(const Script *script, const char *file, Errors *errors);
void script_deinit(Script *script);

// Appends an order as a script would give it.
void script_write_order(const Order *order, const Content *content, Buffer *out);
// Appends the lines that put the world into that state.
void script_write_checkpoint(Checkpoint checkpoint, Buffer *out);
