// The [rules] and [difficulty ID] sections. Each comment starts with the key, its range and, in
// brackets, its default if that is not zero. Defaults never change: replays leave them out.
#pragma once

#include <stdbool.h>

#include "common/content/measures.h"

enum {
    DIFFICULTIES_MAX = 8,
    AMOUNT_MAX = 1000000000,
};

typedef struct {
    int32_t lives;               // lives, 1 to AMOUNT_MAX, required
    int32_t gold;                // gold, 0 to AMOUNT_MAX, required: the team's, at the start
    int32_t sell_percent;        // sell_refund, 0 to 100
    int32_t wave_reward;         // wave_reward, 0 to 1000000: the team's gold for each wave...
    int32_t wave_reward_step;    // wave_reward_step, 0 to 10000: ...and this more for each earlier
    int32_t early_bonus_percent; // early_bonus, 0 to 1000: of the bounties still on the roads
    int32_t health_growth_centi; // health_growth, 0 to 100.00: percent a wave, compounded
    int32_t player_health_percent; // player_health, 0 to 1000: more for each further player
    int32_t player_gold_percent;   // player_gold, 0 to 1000: likewise, on all the team's income
    int32_t boss_health_percent;   // boss_health, 1 to 100000 (100)
    int32_t boss_speed_percent;    // boss_speed, 1 to 100 (100)
    int32_t boss_bounty_percent;   // boss_bounty, 0 to 100000 (100)
    int32_t boss_lives_percent;    // boss_lives, 0 to 100000 (100)
    int32_t patience_ms;           // patience, 1 to 3600 s (60): how long the ready wait for others
    int32_t auto_start_ms;         // auto_start_delay, 0 to 3600 s
    int32_t wave_interval_ms;      // wave_interval, 0 to 3600 s: if set, waves start by the clock
    int32_t head_start_ticks;      // head_start, 0 to 18000: played at once when the match begins
    bool endless;                  // endless: whether a new room has it switched on
    int32_t endless_cycle;         // endless_cycle, 1 to WAVES_MAX (10): the last waves, repeated
} Rules;

// A pack with none gets "normal", which changes nothing. Rooms start on "normal", or the first.
typedef struct {
    char id[ID_BYTES];
    char name[LABEL_BYTES]; // name (the id)
    int32_t health_percent; // health, 1 to 10000 (100)
    int32_t gold_percent;   // gold, 1 to 10000 (100): on all the team's income
    int32_t lives_percent;  // lives, 1 to 10000 (100)
} Difficulty;
