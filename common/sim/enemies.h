// An enemy's life: it appears, walks, suffers, and dies or reaches the house.
#pragma once

#include "common/sim/world.h"

typedef struct {
    int32_t kind;
    int32_t road;
    int32_t wave;
    bool boss;
    int32_t health_permille;
} Arrival;

// Fails if the roads already hold ENEMIES_MAX.
bool enemies_add(World *world, Arrival arrival);
// Burns, recoveries and leaks that fall on this tick.
void enemies_step(World *world);
void enemies_clear(World *world);

typedef struct {
    int32_t ally; // The slot that gets the credit, or NO_SLOT.
    int32_t damage;
    int32_t armour_break_percent;
} Blow;

// Returns whether it lives.
bool enemy_hurt(World *world, int32_t slot, Blow blow);
// Slows, weakens and ignites it as that ally does.
void enemy_afflict(World *world, int32_t slot, int32_t ally);
