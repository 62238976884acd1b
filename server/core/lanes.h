// When each room takes its turn. A room plays the ticks that are due and writes to its viewers in
// one turn, while its memory is warm. The turns are spread over lanes, so that no wait is long.
#pragma once

#include "common/base/array.h"
#include "server/core/peer.h"

enum {
    BEATS_PER_SECOND_MAX = 240,
    // About a millisecond of work, with TLS.
    LANE_GAMES_WANTED = 20,
};

typedef ARRAY(Game *) Lane;

typedef struct {
    Lane lanes[BEATS_PER_SECOND_MAX];
    int32_t count;
    int32_t turns_per_second;
    size_t games;
    uint64_t next_beat; // Counted from the clock's zero, so that nothing drifts.
} Lanes;

void lanes_init(Lanes *lanes, int32_t turns_per_second);
void lanes_deinit(Lanes *lanes);

// Returns the lane, for lanes_remove.
int32_t lanes_add(Lanes *lanes, Game *game, uint64_t now_ms);
void lanes_remove(Lanes *lanes, int32_t lane, const Game *game);

// UINT64_MAX if there are no games.
uint64_t lanes_due_ms(const Lanes *lanes);
// The next lane whose turn has come, or NULL. After a stall no lane is owed more than one turn.
const Lane *lanes_take_due(Lanes *lanes, uint64_t now_ms);
