// Who attacks whom.
#pragma once

#include "common/sim/world.h"

// Every ally that has reloaded and has a target attacks, in the order of their slots.
void combat_step(World *world);

// Fills `world->traffic.sightings` with the enemies within `radius` of `centre`.
void combat_look_around(World *world, Point centre, int32_t radius, bool with_flying);
// The best of the sightings, of which there is at least one. A tie goes to the enemy that is nearer
// the house, and then to the lower slot.
Sighting combat_choose(const World *world, Targeting targeting, Point from);
