// Wakes the core when a turn is due, and measures how well that goes.
#pragma once

#include <uv.h>

#include "common/net/link.h"
#include "server/core/lobby.h"

enum {
    HISTOGRAM_BUCKETS = 12
};

// Each bucket's upper bound; what is above the last counts only in `count`.
extern const uint32_t HISTOGRAM_BOUNDS_US[HISTOGRAM_BUCKETS];

typedef struct {
    uint64_t buckets[HISTOGRAM_BUCKETS];
    uint64_t count;
    uint64_t sum_us;
} Histogram;

typedef struct {
    uv_timer_t timer;
    uv_prepare_t before_waiting;
    Lobby *lobby;
    LinkPool *links;
    uint64_t aimed_ms;
    Histogram work;     // The time that a lane's turn takes.
    Histogram lateness; // From when a lane was due until its last room had written.
} Ticker;

void ticker_start(Ticker *ticker, uv_loop_t *loop, Lobby *lobby, LinkPool *links);
void ticker_stop(Ticker *ticker);
