// The state table of the match: lobby, build, battle, victory and defeat.
#pragma once

#include "common/sim/world.h"

bool phase_accepts(Phase phase, CommandKind kind);
void phase_enter(World *world, Phase phase);

// Plays a tick, and leaves the news to its caller.
void match_step(World *world);
// Leaves the lobby.
void match_begin(World *world);
// From between waves, or early from within one.
void match_start_wave(World *world);

void match_start(World *world, const Order *order);
void match_set_difficulty(World *world, const Order *order);
void match_set_endless(World *world, const Order *order);
