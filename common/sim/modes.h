// The state table of a seat: idle, select, place, remove and ask.
#pragma once

#include "common/sim/world.h"

bool mode_accepts(SeatMode mode, Command command);
void mode_change(World *world, const Order *order);
void modes_step(World *world);
