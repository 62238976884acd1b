// An index of the enemies, by where they are and by when they next need attention, so that a tick
// costs what happens in it and not what stands on the map. Its answers are exact.
#pragma once

#include "common/view/reach.h"
#include "common/view/view.h"

// An enemy that is in some reach.
typedef struct {
    int32_t slot;
    int32_t distance;
    int64_t rank; // For the caller to fill.
} Sighting;

typedef ARRAY(Sighting) Sightings;

// By rank, and then by slot. There is at least one.
void sightings_sort(Sightings *sightings);

typedef struct {
    int32_t next;
    int32_t previous; // A slot or, at the head of a list, -1 - its bucket.
} TrafficLink;

enum {
    SLOTS_PER_BLOCK = 32
};

// When each enemy in a run of slots next needs attention.
typedef struct {
    int32_t soonest; // No later than any of them.
    int32_t ticks[SLOTS_PER_BLOCK];
} DueBlock;

typedef struct {
    // Each road cell has a list of the enemies that were on it at `sorted_tick` or, on a road's
    // first cell, appeared since. They have walked at most `fastest` a tick since.
    ARRAY(int32_t) buckets;
    int32_t first_bucket[ROADS_MAX];
    int32_t sorted_tick;
    int32_t fastest;

    ARRAY(TrafficLink) links; // By slot.
    ARRAY(DueBlock) due_blocks;
    int32_t due_tick; // No later than any block's.
    ARRAY(int32_t) due_slots;
    int32_t count;
    int32_t free_slot; // No lower slot is free.
    Sightings sightings;
} Traffic;

// Indexes the view's enemies, each due at once.
void traffic_init(Traffic *traffic, const Content *content, const View *view);
void traffic_deinit(Traffic *traffic);

// An enemy has appeared at the start of `road`.
void traffic_add(Traffic *traffic, int32_t slot, int32_t road);
void traffic_remove(Traffic *traffic, int32_t slot);
void traffic_set_due(Traffic *traffic, int32_t slot, int32_t tick);
// Replaces `traffic->due_slots` with those that are due, in order; they are not due again until
// set. Returns how many it examined.
int32_t traffic_take_due(Traffic *traffic, int32_t tick);

typedef struct {
    int32_t quiet_ticks; // If none was seen, none can be for this long.
    int32_t examined;
} Lookout;

// Replaces `traffic->sightings` with the enemies in reach, in no fixed order. One that has only
// just appeared, at distance 0, is left out: no viewer has seen it yet.
Lookout traffic_look(Traffic *traffic, const Content *content, const View *view, const Reach *reach,
                     bool with_flying);
// The same, but sure to find only those that are furthest along each stretch.
Lookout traffic_look_ahead(Traffic *traffic, const Content *content, const View *view,
                           const Reach *reach, bool with_flying);
