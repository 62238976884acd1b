// The enemies, indexed by road cell and by the tick at which each is due.
#include "common/sim/traffic.h"

#include "common/view/facts.h"

enum {
    // The lists are made again once an enemy could have strayed this far from its own.
    DRIFT_MAX = 2 * CELL,
    // How far up the road a lookout sees, to tell how long it may sleep.
    WARNING_DISTANCE = 3 * CELL,
};

static void link_into(Traffic *traffic, int32_t slot, int32_t bucket) {
    int32_t head = traffic->buckets.items[bucket];
    traffic->links.items[slot] = (TrafficLink){head, -1 - bucket};
    if (head != NO_SLOT) {
        traffic->links.items[head].previous = slot;
    }
    traffic->buckets.items[bucket] = slot;
}

static void sort(Traffic *traffic, const Content *content, const View *view) {
    ARRAY_EACH (bucket, &traffic->buckets) {
        *bucket = NO_SLOT;
    }
    ROWS_EACH (enemy, &view->enemies) {
        int32_t length = content->map.roads.items[enemy->road].length;
        int32_t step = clamp32(enemy_distance(enemy, view->tick), 0, length) / CELL;
        link_into(traffic, ROWS_SLOT(&view->enemies, enemy),
                  traffic->first_bucket[enemy->road] + step);
    }
    traffic->sorted_tick = view->tick;
}

static void make_room(Traffic *traffic, int32_t slot) {
    while (traffic->links.count <= (size_t)slot) {
        ARRAY_PUSH(&traffic->links, (TrafficLink){0});
    }
    while (traffic->due_blocks.count <= (size_t)slot / SLOTS_PER_BLOCK) {
        DueBlock block = {.soonest = INT32_MAX};
        for (int32_t i = 0; i < SLOTS_PER_BLOCK; i++) {
            block.ticks[i] = INT32_MAX;
        }
        ARRAY_PUSH(&traffic->due_blocks, block);
    }
}

void traffic_init(Traffic *traffic, const Content *content, const View *view) {
    *traffic = (Traffic){.fastest = 1};
    ARRAY_EACH (kind, &content->enemies) {
        traffic->fastest = max32(traffic->fastest, kind->speed_centi);
    }
    int32_t bucket_count = 0;
    for (size_t road = 0; road < content->map.roads.count; road++) {
        traffic->first_bucket[road] = bucket_count;
        bucket_count += content->map.roads.items[road].length / CELL + 1;
    }
    ARRAY_RESERVE(&traffic->buckets, (size_t)bucket_count);
    traffic->buckets.count = (size_t)bucket_count;
    ROWS_EACH (enemy, &view->enemies) {
        make_room(traffic, ROWS_SLOT(&view->enemies, enemy));
        traffic_set_due(traffic, ROWS_SLOT(&view->enemies, enemy), 0);
        traffic->fastest = max32(traffic->fastest, enemy->speed);
        traffic->count++;
    }
    sort(traffic, content, view);
}

void traffic_deinit(Traffic *traffic) {
    ARRAY_FREE(&traffic->buckets);
    ARRAY_FREE(&traffic->links);
    ARRAY_FREE(&traffic->due_blocks);
    ARRAY_FREE(&traffic->due_slots);
    ARRAY_FREE(&traffic->sightings);
}

void traffic_add(Traffic *traffic, int32_t slot, int32_t road) {
    make_room(traffic, slot);
    link_into(traffic, slot, traffic->first_bucket[road]);
    traffic->free_slot = slot + 1;
    traffic->count++;
}

void traffic_remove(Traffic *traffic, int32_t slot) {
    TrafficLink link = traffic->links.items[slot];
    if (link.previous < 0) {
        traffic->buckets.items[-1 - link.previous] = link.next;
    } else {
        traffic->links.items[link.previous].next = link.next;
    }
    if (link.next != NO_SLOT) {
        traffic->links.items[link.next].previous = link.previous;
    }
    traffic_set_due(traffic, slot, INT32_MAX);
    traffic->free_slot = min32(traffic->free_slot, slot);
    traffic->count--;
}

void traffic_set_due(Traffic *traffic, int32_t slot, int32_t tick) {
    DueBlock *block = &traffic->due_blocks.items[slot / SLOTS_PER_BLOCK];
    block->ticks[slot % SLOTS_PER_BLOCK] = tick;
    block->soonest = min32(block->soonest, tick);
    traffic->due_tick = min32(traffic->due_tick, tick);
}

static void take_due_in(Traffic *traffic, DueBlock *block, int32_t tick) {
    int32_t first_slot = (int32_t)(block - traffic->due_blocks.items) * SLOTS_PER_BLOCK;
    block->soonest = INT32_MAX;
    for (int32_t i = 0; i < SLOTS_PER_BLOCK; i++) {
        if (block->ticks[i] <= tick) {
            block->ticks[i] = INT32_MAX;
            ARRAY_PUSH(&traffic->due_slots, first_slot + i);
        }
        block->soonest = min32(block->soonest, block->ticks[i]);
    }
}

int32_t traffic_take_due(Traffic *traffic, int32_t tick) {
    traffic->due_slots.count = 0;
    if (traffic->due_tick > tick) {
        return 0;
    }
    int32_t examined = (int32_t)traffic->due_blocks.count;
    traffic->due_tick = INT32_MAX;
    ARRAY_EACH (block, &traffic->due_blocks) {
        if (block->soonest <= tick) {
            take_due_in(traffic, block, tick);
            examined += SLOTS_PER_BLOCK;
        }
        traffic->due_tick = min32(traffic->due_tick, block->soonest);
    }
    return examined;
}

typedef struct {
    Traffic *traffic;
    const Content *content;
    const View *view;
    bool with_flying;
    bool foremost;
    int32_t gap; // To the nearest enemy that has yet to come into reach.
    int32_t examined;
} Search;

// Looking for the foremost, each sighting moves the start of the stretch up to it.
static inline void consider(Search *search, Stretch *stretch, int32_t slot) {
    const Enemy *enemy = &search->view->enemies.items[slot];
    int64_t distance = enemy_distance(enemy, search->view->tick);
    search->examined++;
    if (distance > stretch->to ||
        (!search->with_flying && search->content->enemies.items[enemy->kind].flying)) {
        return;
    }
    if (distance < stretch->from) {
        search->gap = min32(search->gap, stretch->from - (int32_t)distance);
        return;
    }
    ARRAY_PUSH(&search->traffic->sightings, (Sighting){slot, (int32_t)distance, 0});
    stretch->from = search->foremost ? (int32_t)distance : stretch->from;
}

static void search_lists(Search *search, Stretch stretch) {
    const Traffic *traffic = search->traffic;
    const int32_t *buckets = traffic->buckets.items + traffic->first_bucket[stretch.road];
    int32_t drift = (search->view->tick - traffic->sorted_tick) * traffic->fastest;
    for (int32_t step = stretch.to / CELL; step >= 0; step--, search->examined++) {
        int32_t warning = traffic->sightings.count == 0 ? search->gap : 0;
        if ((step + 1) * CELL + drift + warning <= stretch.from) {
            break;
        }
        for (int32_t slot = buckets[step]; slot != NO_SLOT;
             slot = traffic->links.items[slot].next) {
            consider(search, &stretch, slot);
        }
    }
}

static void search_stretch(Search *search, Stretch stretch) {
    const View *view = search->view;
    stretch.from = max32(stretch.from, 1);
    search->gap = min32(search->gap, stretch.from);
    if ((stretch.to - stretch.from) / CELL <= view->enemies.count) {
        search_lists(search, stretch);
        return;
    }
    // On a long stretch there are fewer enemies to go through than lists.
    ROWS_EACH (enemy, &view->enemies) {
        if (enemy->road == stretch.road) {
            consider(search, &stretch, ROWS_SLOT(&view->enemies, enemy));
        }
    }
    search->examined += view->enemies.count;
}

static Lookout look(Search search, const Reach *reach) {
    Traffic *traffic = search.traffic;
    if ((int64_t)(search.view->tick - traffic->sorted_tick) * traffic->fastest > DRIFT_MAX) {
        sort(traffic, search.content, search.view);
        search.examined = search.view->enemies.count + (int32_t)traffic->buckets.count;
    }
    traffic->sightings.count = 0;
    ARRAY_EACH (stretch, reach) {
        search_stretch(&search, *stretch);
    }
    return (Lookout){(search.gap - 1) / traffic->fastest, search.examined};
}

Lookout traffic_look(Traffic *traffic, const Content *content, const View *view, const Reach *reach,
                     bool with_flying) {
    return look((Search){traffic, content, view, with_flying, false, WARNING_DISTANCE, 0}, reach);
}

Lookout traffic_look_ahead(Traffic *traffic, const Content *content, const View *view,
                           const Reach *reach, bool with_flying) {
    return look((Search){traffic, content, view, with_flying, true, WARNING_DISTANCE, 0}, reach);
}

static int compare_sightings(const void *left, const void *right) {
    const Sighting *a = left;
    const Sighting *b = right;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->slot - b->slot;
}

void sightings_sort(Sightings *sightings) {
    qsort(sightings->items, sightings->count, sizeof(Sighting), compare_sightings);
}
