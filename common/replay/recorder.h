// Plays a world and writes its journal. The bytes gather in `journal`, for the owner to store.
#pragma once

#include "common/replay/record.h"
#include "common/view/timeline.h"

typedef struct {
    World world; // Read it freely; change it only through the recorder.
    Buffer journal;
    bool wants_sync;         // A checkpoint is among those bytes. The owner clears this.
    size_t checkpoint_bytes; // The size of the last checkpoint's record.

    Feed feed;
    int32_t checkpoint_wave;
} Recorder;

// Each takes over `world`. The first starts a journal, and the second continues one.
void recorder_start(Recorder *recorder, World world, const MatchLabel *label);
void recorder_resume(Recorder *recorder, World world);
void recorder_deinit(Recorder *recorder);

// An order that world_check has passed goes in two steps, so that it can be stored between them.
void recorder_note(Recorder *recorder, const Order *order);
void recorder_apply(Recorder *recorder, const Order *order);
// Checks, notes and applies.
Refusal recorder_order(Recorder *recorder, const Order *order);

// Only while view_speed is above 0.
void recorder_step(Recorder *recorder);

// Records where the match stands, so that it can be resumed from here under any later rules.
void recorder_checkpoint(Recorder *recorder);
// Forgets the bytes not yet stored, and starts afresh from here. `label` is for a journal of which
// nothing has been stored, and otherwise NULL.
void recorder_skip(Recorder *recorder, const MatchLabel *label);
void recorder_finish(Recorder *recorder);
