// The fallen, raised to fight where they fell.
#pragma once

#include "common/sim/world.h"

// Raises one for the first ally that has `point` in range and room for another.
void minions_raise(World *world, Point point);
void minions_step(World *world);
// Lays to rest those of the ally in that slot or, for NO_SLOT, all.
void minions_dismiss(World *world, int32_t ally);
