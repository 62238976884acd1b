// The [enemy ID], [ally ID] and [upgrade ID] sections. The keys and their ranges are in units.c and
// allies.c.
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
    char name[LABEL_BYTES];
    char about[ABOUT_BYTES];
    char sprite[ID_BYTES]; // Drawn with enemy/SPRITE/walk.
    int32_t health;
    int32_t speed_centi; // Hundredths of a cell a second.
    int32_t bounty;
    int32_t lives;          // What a leak costs.
    int32_t armour_percent; // The share of each hit that it ignores.
    int32_t slow_resist_percent;
    bool flying;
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
    char name[LABEL_BYTES];
    char about[ABOUT_BYTES];
    char sprite[LABEL_BYTES]; // Drawn with ally/SPRITE/idle.
    char shot[ID_BYTES];      // How the attack looks and sounds.

    int32_t cost;
    int32_t damage;
    int32_t reload_ms;
    int32_t range_centi; // From its cell's centre.
    Targeting targeting; // At first.
    Attack attack;
    int32_t radius_centi; // Splash and pierce need one.
    int32_t targets;      // The most hit at once; 0 is no limit.
    bool hits_flying;
    int32_t armour_break_percent; // The share of armour that it ignores.
    int32_t critical_percent;
    int32_t critical_damage_percent;

    int32_t burn_damage; // Each second, through any armour.
    int32_t burn_ms;
    int32_t slow_percent;
    int32_t slow_ms;
    int32_t weaken_percent; // More damage taken from everyone.
    int32_t weaken_ms;
    int32_t loot_percent; // More bounty from its kills.

    // A walking enemy that dies in range rises where it fell, and strikes within a cell of there
    // once a second.
    int32_t minions; // The most at once.
    int32_t minion_damage;
    int32_t minion_ms;

    // Helps every other ally nearby, whoever owns it. Only the best aura of each sort counts.
    int32_t aura_range_centi;
    int32_t aura_damage_percent;
    int32_t aura_haste_percent;
    int32_t aura_reach_percent;

    // Worked out from `from`.
    int32_t parent;     // NO_KIND for one that is hired.
    int32_t root;       // The hired kind that it grew from, or itself.
    int32_t level;      // 1 for one that is hired.
    int32_t total_cost; // With its ancestors'.
    int32_t upgrade_count;
    int32_t upgrades[UPGRADE_CHOICES_MAX];
} AllyKind;
