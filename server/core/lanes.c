// The schedule of rooms' turns.
#include "server/core/lanes.h"

void lanes_init(Lanes *lanes, int32_t turns_per_second) {
    *lanes = (Lanes){
        .count = BEATS_PER_SECOND_MAX / turns_per_second,
        .turns_per_second = turns_per_second,
    };
}

void lanes_deinit(Lanes *lanes) {
    for (int32_t lane = 0; lane < lanes->count; lane++) {
        ARRAY_FREE(&lanes->lanes[lane]);
    }
}

static uint64_t beats_per_second(const Lanes *lanes) {
    return (uint64_t)lanes->count * (uint64_t)lanes->turns_per_second;
}

static uint64_t beat_at(const Lanes *lanes, uint64_t now_ms) {
    return now_ms * beats_per_second(lanes) / MS_PER_SECOND;
}

static const Lane *lane_of(const Lanes *lanes, uint64_t beat) {
    return &lanes->lanes[beat % (uint64_t)lanes->count];
}

// Each waking of the loop costs as much as several rooms' turns, so a lane is filled before another
// is opened. Even lanes come first, which leaves a gap after each for as long as there is room.
static int32_t lane_for_newcomer(const Lanes *lanes) {
    int32_t emptiest = 0;
    int32_t evens = (lanes->count + 1) / 2;
    for (int32_t i = 0; i < lanes->count; i++) {
        int32_t lane = i < evens ? 2 * i : 2 * (i - evens) + 1;
        if (lanes->lanes[lane].count < LANE_GAMES_WANTED) {
            return lane;
        }
        emptiest = lanes->lanes[lane].count < lanes->lanes[emptiest].count ? lane : emptiest;
    }
    return emptiest;
}

int32_t lanes_add(Lanes *lanes, Game *game, uint64_t now_ms) {
    // The beats of empty lanes are passed over without being counted off.
    uint64_t beat = beat_at(lanes, now_ms);
    if (lanes->games++ == 0) {
        lanes->next_beat = beat;
    }
    while (lanes->next_beat <= beat && lane_of(lanes, lanes->next_beat)->count == 0) {
        lanes->next_beat++;
    }
    int32_t lane = lane_for_newcomer(lanes);
    ARRAY_PUSH(&lanes->lanes[lane], game);
    return lane;
}

void lanes_remove(Lanes *lanes, int32_t lane, const Game *game) {
    Lane *games = &lanes->lanes[lane];
    ARRAY_EACH (entry, games) {
        if (*entry == game) {
            *entry = games->items[--games->count];
            lanes->games--;
            return;
        }
    }
}

uint64_t lanes_due_ms(const Lanes *lanes) {
    if (lanes->games == 0) {
        return UINT64_MAX;
    }
    uint64_t beat = lanes->next_beat;
    while (lane_of(lanes, beat)->count == 0) {
        beat++;
    }
    return (beat * MS_PER_SECOND + beats_per_second(lanes) - 1) / beats_per_second(lanes);
}

const Lane *lanes_take_due(Lanes *lanes, uint64_t now_ms) {
    uint64_t beat = beat_at(lanes, now_ms);
    if (lanes->next_beat + (uint64_t)lanes->count <= beat) {
        // By whole rounds, so that the lanes that have waited longest still go first.
        lanes->next_beat = beat - (beat - lanes->next_beat) % (uint64_t)lanes->count;
    }
    while (lanes->next_beat <= beat) {
        const Lane *lane = lane_of(lanes, lanes->next_beat++);
        if (lane->count > 0) {
            return lane;
        }
    }
    return NULL;
}
