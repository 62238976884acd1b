// The [enemy ID], [ally ID] and [upgrade ID] sections, commented as in rules.h.
#pragma once

#include <stdbool.h>

#include "common/content/measures.h"

enum {
    ENEMY_KINDS_MAX = 64,
    ALLY_KINDS_MAX = 512, // With their upgrades.
    UPGRADE_CHOICES_MAX = 2,
    UPGRADE_LEVELS_MAX = 8,
    NO_KIND = -1,
    RANGE_CENTI_MAX = 20000, // Reaches across any map.
};

typedef struct {
    char id[ID_BYTES];
    char name[LABEL_BYTES];      // name (the id)
    char about[ABOUT_BYTES];     // about
    char sprite[ID_BYTES];       // sprite (the id): drawn with enemy/SPRITE/walk
    int32_t health;              // health, 1 to AMOUNT_MAX, required
    int32_t speed_centi;         // speed, 0.01 to 30.00 cells a second, required
    int32_t bounty;              // bounty, 0 to 1000000
    int32_t lives;               // lives, 0 to 1000000 (1): what a leak costs
    int32_t armour_percent;      // armour, 0 to 100: the share of each hit that it ignores
    int32_t slow_resist_percent; // slow_resistance, 0 to 100
    bool flying;                 // flying
} EnemyKind;

typedef enum {
    TARGETING_FIRST,     // Nearest to the house, by road.
    TARGETING_LAST,      // Furthest from it.
    TARGETING_STRONGEST, // Most health left.
    TARGETING_NEAREST,   // Nearest to the ally.
    TARGETING_COUNT,
} Targeting;

extern const char *const TARGETING_NAMES[]; // "first" and so on, then NULL.

// Who is hit along with the target.
typedef enum {
    ATTACK_SINGLE, // Nobody.
    ATTACK_SPLASH, // Those within `radius` of the target.
    ATTACK_PIERCE, // Those within `radius` of the line from the ally through the target, in range.
    ATTACK_SWEEP,  // All in range.
    ATTACK_COUNT,
} Attack;

extern const char *const ATTACK_NAMES[]; // "single" and so on, then NULL.

// An upgrade has `from = ID` and a `cost`, and keeps every other key of that kind unless it sets
// it; its sprite is its parent's with the last part replaced by "2", "3" and so on, or, where the
// parent has two upgrades, by "a" and "b".
typedef struct {
    char id[ID_BYTES];
    char name[LABEL_BYTES];   // name (the id)
    char about[ABOUT_BYTES];  // about
    char sprite[LABEL_BYTES]; // sprite (ID/1): drawn with ally/SPRITE/idle
    char shot[ID_BYTES];      // shot: how the attack looks and sounds

    int32_t cost;         // cost, 0 to AMOUNT_MAX, required
    int32_t damage;       // damage, 0 to 100000000, required of an ally
    int32_t reload_ms;    // reload, 0.001 to 600 s, required of an ally
    int32_t range_centi;  // range, 0.5 to 200.00 cells from its cell's centre, required of an ally
    Targeting targeting;  // targeting: at first
    Attack attack;        // attack
    int32_t radius_centi; // radius, 0 to 20.00 cells; splash and pierce need one
    int32_t targets;      // targets, 0 to 1000: the most hit at once; 0 is no limit
    bool hits_flying;     // hits_flying (yes)
    int32_t armour_break_percent;    // armour_break, 0 to 100: the share of armour that it ignores
    int32_t critical_percent;        // critical_chance, 0 to 100
    int32_t critical_damage_percent; // critical_damage, 100 to 10000 (200)

    int32_t burn_damage;    // burn, 0 to 100000000: each second, through any armour
    int32_t burn_ms;        // burn_time, 0 to 600 s
    int32_t slow_percent;   // slow, 0 to 100
    int32_t slow_ms;        // slow_time, 0 to 600 s
    int32_t weaken_percent; // weaken, 0 to 1000: more damage taken from everyone
    int32_t weaken_ms;      // weaken_time, 0 to 600 s
    int32_t loot_percent;   // loot, 0 to 1000: more bounty from its kills

    // A walking enemy that dies in range rises where it fell, and strikes within a cell of there
    // once a second.
    int32_t minions;       // minions, 0 to 16: the most at once
    int32_t minion_damage; // minion_damage, 0 to 100000000
    int32_t minion_ms;     // minion_time, 0 to 600 s

    // Helps every other ally nearby, whoever owns it. Only the best aura of each sort counts.
    int32_t aura_range_centi;    // aura_range, 0 to 200.00 cells
    int32_t aura_damage_percent; // aura_damage, 0 to 1000
    int32_t aura_haste_percent;  // aura_haste, 0 to 1000
    int32_t aura_reach_percent;  // aura_reach, 0 to 100

    // Worked out from `from`.
    int32_t parent;     // NO_KIND for one that is hired.
    int32_t root;       // The hired kind that it grew from, or itself.
    int32_t level;      // 1 for one that is hired.
    int32_t total_cost; // With its ancestors'.
    int32_t upgrade_count;
    int32_t upgrades[UPGRADE_CHOICES_MAX];
} AllyKind;
