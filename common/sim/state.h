// What a world is made of. Outside common/sim, use only `content`, `view`, `news` and the effort.
#pragma once

#include "common/sim/traffic.h"
#include "common/view/edits.h"
#include "common/view/facts.h"

// The rows here follow the rules in table.h.

typedef struct {
    int32_t seed;
    int32_t build_tick; // When the roads were last cleared.
} MatchState;

typedef struct {
    int32_t income;        // All that the team has earned, before scaling.
    int32_t remainder;     // Ten-thousandths of a coin that could not be split yet.
    int32_t rewarded_wave; // The last one paid for.
} Ledger;

typedef struct {
    int32_t last_command;
    Flag acted;     // Since the others began to wait.
    Flag overruled; // The team ended its pause, this wave.
} SeatState;

typedef struct {
    Flag present;
    int32_t ready_tick;
    int32_t damage;
} AllyState;

typedef struct {
    int32_t strength; // 0 when there is none.
    int32_t until_tick;
} Affliction;

typedef struct {
    Flag present;
    int32_t health;
    int32_t full_health;
    int32_t wave;
    Affliction slow;
    Affliction weakness;
    Affliction burn;
    int32_t burn_tick; // When it next burns.
    int32_t burner;    // The slot of the ally that gets the credit, plus one.
} EnemyState;

typedef struct {
    Flag present;
    int32_t ready_tick;
    int32_t until_tick;
} MinionState;

// One for each wave that is still arriving.
typedef struct {
    Flag present;
    int32_t wave;
    int32_t start_tick;
    int32_t spawned;
    int32_t health_permille;
} Spawner;

// What viewers are not sent. A row in `allies`, `enemies` or `minions` has the slot of its twin in
// the view.
typedef struct {
    MatchState match;
    Ledger ledger;
    SeatState seats[SEATS_MAX];
    TABLE_OF(AllyState) allies;
    TABLE_OF(EnemyState) enemies;
    TABLE_OF(MinionState) minions;
    TABLE_OF(Spawner) spawners;
    // The checkpoint that a retry restores: the last moment at which the roads were clear.
    struct {
        Match match;
        Ledger ledger;
        Seat seats[SEATS_MAX];
        Allies allies;
    } retry;
} Hidden;

// An ally's place in the battle, worked out from the view.
typedef struct {
    AllyStats stats;
    int32_t wake_tick; // It can have no target before this.
    Cell cell;
    Reach reach;
} Post;

typedef struct {
    const Content *content;
    View view;
    Words news; // What viewers must learn of the last tick or order: effects, then changes.
    Edits edits;
    Hidden hidden;
    // Grows with the work done. Past `effort_max` the world stops playing by the rules, which is
    // how a stranger's replay is given a budget.
    uint64_t effort;
    uint64_t effort_max;
    Traffic traffic;
    ARRAY(Post) posts;      // By ally slot.
    ARRAY(int32_t) raisers; // The slots of the allies that raise minions.
    bool posts_stale;
    Reach scratch_reach;
} World;

static inline Name *edit_name(World *world, int32_t seat) {
    return (Name *)edits_open(&world->edits, &world->view, TABLE_NAMES, seat);
}

static inline Ally *edit_ally(World *world, int32_t slot) {
    return (Ally *)edits_open(&world->edits, &world->view, TABLE_ALLIES, slot);
}

static inline Enemy *edit_enemy(World *world, int32_t slot) {
    return (Enemy *)edits_open(&world->edits, &world->view, TABLE_ENEMIES, slot);
}

static inline Minion *edit_minion(World *world, int32_t slot) {
    return (Minion *)edits_open(&world->edits, &world->view, TABLE_MINIONS, slot);
}

// `wave` counts from 1.
static inline WaveRecord *edit_wave(World *world, int32_t wave) {
    return (WaveRecord *)edits_open(&world->edits, &world->view, TABLE_WAVES, wave - 1);
}
