// Shows a replay from its own snapshots. No rules are involved, so any release can play any replay.
#pragma once

#include "common/replay/replay.h"
#include "common/view/timeline.h"

// Set `replay`, leave the rest zero, and seek. The view is `timeline.view`.
typedef struct {
    const Replay *replay;
    Timeline timeline;
    RecordCursor cursor;
} Playback;

// Each leaves the view as it was at the end of `tick`, or as near as the replay goes, and fails if
// the snapshots make no sense.

// In either direction, from the nearest checkpoint. The timeline's listener hears nothing.
bool playback_seek(Playback *playback, int32_t tick);
// Forwards.
bool playback_play(Playback *playback, int32_t tick);

void playback_deinit(Playback *playback);
