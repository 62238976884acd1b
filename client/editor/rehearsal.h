// The expert bot playing up to a wave in the background, so that it can be watched or taken over.
#pragma once

#include "client/editor/forecaster.h"
#include "common/replay/replay.h"

// All zeros is none. It must not move.
typedef struct {
    Content *content;
    int32_t wave;
    pthread_t thread;
    _Atomic bool cancelled, done;
    // Once it is done, these are the owner's.
    BotMatch match;
    bool arrived; // The wave has just started. Otherwise the match shows where the bot fell.
} Rehearsal;

// Ends any earlier one, and retains the content.
void rehearsal_start(Rehearsal *rehearsal, Content *content, int32_t wave);
void rehearsal_end(Rehearsal *rehearsal);

// The match so far, which ends at the world's tick. Close it with replay_close unless this fails.
bool rehearsal_replay(Rehearsal *rehearsal, Replay *replay, Errors *errors);
