// Gold: each seat has its own, and all income is split evenly among those who are playing.
#pragma once

#include "common/sim/world.h"

// `gold` is the team's, before it is scaled; it is put down to that wave.
void economy_earn(World *world, int32_t gold, int32_t wave);
// Pays for the waves that have started and not been paid for.
void economy_reward_waves(World *world);
// Gives a seat that starts to play an even share of the match so far. One that was left and is
// taken again gets no more than the team would have had if it had been played throughout.
void economy_welcome(World *world, int32_t seat, bool is_new_seat);
void economy_gift(World *world, const Order *order);
