// Turns the rows of the wave table into enemies.
#pragma once

#include "common/sim/world.h"

// The wave's first enemy appears on the next tick.
void spawner_start(World *world, int32_t wave);
void spawner_step(World *world);
void spawner_clear(World *world);
