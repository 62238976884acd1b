// Watches a theatre's enemies from frame to frame, and fails the test if one jumps back, or is
// shown beyond the place where it falls.
#pragma once

#include "client/model/theatre.h"

typedef struct {
    bool present;
    int32_t road;
    int32_t distance;
} Walker;

// All zeros to start. Only for matches on a straight road that runs east.
typedef struct {
    ARRAY(Walker) walkers;
    double tick;
    int32_t deaths;
    int32_t frames;       // With enemies in view.
    int32_t still_frames; // Those in which the clock did not move.
} WalkWatch;

void walk_watch_frame(WalkWatch *watch, const Theatre *theatre);

// Writes a pack with one straight road and these rows of waves, and returns its folder.
const char *straight_pack(const char *waves);
