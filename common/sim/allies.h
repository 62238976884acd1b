// Hiring, improving and dismissing allies, and keeping their books.
#pragma once

#include "common/sim/world.h"

// Takes the ally's kind, owner, cell and `undoable`.
void allies_add(World *world, Ally ally);
// Replaces all of them.
void allies_restore(World *world, const Allies *allies);

void ally_build(World *world, const Order *order);
void ally_upgrade(World *world, const Order *order);
void ally_sell(World *world, const Order *order);
void ally_undo(World *world, const Order *order);
void ally_set_targeting(World *world, const Order *order);

// A wave starts: all have reloaded, and what was bought can no longer be undone.
void allies_muster(World *world);
// Brings `world->posts` and `world->raisers` up to date.
void allies_man_posts(World *world);

void ally_credit_kill(World *world, int32_t slot);
// Shows viewers the damage done so far. Doing so at every hit would double the snapshots' size.
void allies_publish_damage(World *world);
