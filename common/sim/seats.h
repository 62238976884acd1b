// Who sits where: joining, losing the connection, leaving, and bots.
#pragma once

#include "common/sim/world.h"

void seat_join(World *world, const Order *order);
void seat_go_away(World *world, const Order *order);
void seat_leave(World *world, const Order *order);
void seat_add_bot(World *world, const Order *order);
void seat_remove_bot(World *world, const Order *order);
// Pauses until the people who were present are back. Doing it twice changes nothing more.
void seats_suspend(World *world, const Order *order);
