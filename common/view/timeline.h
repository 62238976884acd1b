// Changes on their way out and on their way in: a feed gathers ticks into one list, and a timeline
// plays such lists back a tick at a time.
#pragma once

#include "common/view/view.h"

typedef struct {
    Words changes;
    int32_t tick; // The tick that a reader of `changes` reaches.
} Feed;

// Adds the changes of `tick`, which is no earlier than the feed's. None is fine.
void feed_add(Feed *feed, int32_t tick, WordSpan changes);

typedef struct Timeline Timeline;

// Hears each effect, removal and row just before the view takes it.
typedef void TimelineListener(Timeline *timeline, const Change *change);

// All zeros is an empty timeline.
struct Timeline {
    View view;
    TimelineListener *listener; // May be NULL.
    Words queue;
    size_t played;     // How much of the queue is spent.
    int32_t last_tick; // Where the queue ends.
};

// Each of these fails on changes that make no sense.

// Drops the queue, and takes a full snapshot as the view.
bool timeline_reset(Timeline *timeline, const Content *content, WordSpan full);
bool timeline_append(Timeline *timeline, WordSpan changes);
// Plays all that belongs to ticks up to `tick`. The view stops at `last_tick` if that is sooner.
bool timeline_play(Timeline *timeline, const Content *content, int32_t tick);

void timeline_deinit(Timeline *timeline);
