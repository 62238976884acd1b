// The [rules] and [difficulty ID] sections. The keys and their ranges are in units.c. A default
// never changes, as replays leave it out.
#pragma once

#include <stdbool.h>

#include "common/content/measures.h"

enum {
    DIFFICULTIES_MAX = 8,
    AMOUNT_MAX = 1000000000,
};

typedef struct {
    int32_t lives;
    int32_t gold; // The team's, at the start.
    int32_t sell_percent;
    int32_t wave_reward;           // The team's gold for each wave.
    int32_t wave_reward_step;      // And this more for each earlier wave.
    int32_t early_bonus_percent;   // Of the bounties still on the roads.
    int32_t health_growth_centi;   // Percent a wave, compounded.
    int32_t player_health_percent; // More for each further player.
    int32_t player_gold_percent;   // Likewise, on all the team's income.
    int32_t boss_health_percent;
    int32_t boss_speed_percent;
    int32_t boss_bounty_percent;
    int32_t boss_lives_percent;
    int32_t patience_ms; // How long the ready wait for others.
    int32_t auto_start_ms;
    int32_t wave_interval_ms; // If set, waves start by the clock.
    int32_t head_start_ticks; // Played at once when the match begins.
    bool endless;             // Whether a new room has it switched on.
    int32_t endless_cycle;    // The last waves, repeated.
} Rules;

// A pack with none gets "normal", which changes nothing. Rooms start on "normal", or the first.
typedef struct {
    char id[ID_BYTES];
    char name[LABEL_BYTES];
    int32_t health_percent;
    int32_t gold_percent; // On all the team's income.
    int32_t lives_percent;
} Difficulty;
