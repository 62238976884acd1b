// What follows from a view and its content. The rules, the bots and the screen all ask here, so
// they cannot disagree.
#pragma once

#include "common/base/number.h"
#include "common/view/name.h"

// Whether it shares in the income and counts towards the difficulty.
static inline bool seat_is_playing(const Seat *seat) {
    return seat->status != SEAT_EMPTY && seat->status != SEAT_LEFT;
}

static inline bool seat_has_person(const Seat *seat) {
    return seat->status == SEAT_PRESENT && !seat->bot;
}

static inline bool seat_has_voter(const Seat *seat) {
    return seat_has_person(seat) && !seat->idle;
}

static inline bool match_is_over(const Match *match) {
    return match->phase == PHASE_VICTORY || match->phase == PHASE_DEFEAT;
}

int32_t view_player_count(const View *view);
int32_t view_person_count(const View *view);
// The host if present, else the first person present, else NO_SEAT.
int32_t view_host(const View *view);
// The seat that a newcomer would get, or NO_SEAT.
int32_t view_open_seat(const View *view);
// Ticks for each thirtieth of a second: 0 while the clock stands, and 1 between waves.
int32_t view_speed(const View *view);
// The tick at which the next wave starts unless the players are quicker, or 0.
int32_t view_next_wave_tick(const View *view);

// Who has a vote, and what they have said.
typedef struct {
    int32_t voters;
    int32_t ready;
    int32_t votes[VOTE_RESIGN + 1];
    int32_t awaited;
} Ballot;

Ballot ballot_of(const View *view);

// The votes that it takes to resume or retry.
static inline int32_t ballot_half(const Ballot *ballot) {
    return (ballot->voters + 1) / 2;
}

int32_t view_starting_lives(const View *view, const Content *content);
// The number of the last wave.
int32_t view_last_wave(const View *view, const Content *content);
// The row of the table for wave `number`, counted from 1.
int32_t content_wave_row(const Content *content, int32_t number);
// What the enemies' health is multiplied by in that wave, in thousandths, for this team.
int32_t view_wave_health_permille(const View *view, const Content *content, int32_t number);
int32_t enemy_full_health(const Content *content, int32_t kind, bool boss, int32_t health_permille);
// The team's, before it is scaled and split.
int32_t enemy_bounty(const Content *content, const Enemy *enemy);
int32_t view_early_bonus(const View *view, const Content *content);
// What the team's income is multiplied by, in ten-thousandths.
int32_t view_income_scale(const View *view, const Content *content);

// Along its road, which it may have passed the end of.
static inline int64_t enemy_distance(const Enemy *enemy, int32_t tick) {
    return enemy->start_distance + (int64_t)enemy->speed * (tick - enemy->start_tick);
}

static inline Point enemy_point(const Content *content, const Enemy *enemy, int32_t tick) {
    const Road *road = &content->map.roads.items[enemy->road];
    return road_point(road, clamp32(enemy_distance(enemy, tick), 0, road->length));
}

// The slot of the ally on that cell, or NO_SLOT.
int32_t view_ally_at(const View *view, Cell cell);

// What a seat's allies have done, counting those that it has sold.
typedef struct {
    int32_t allies; // That still stand.
    int64_t kills;
    int64_t damage;
} Deeds;

Deeds view_deeds(const View *view, int32_t seat);

// The best of each sort that reaches a cell.
typedef struct {
    int32_t damage_percent;
    int32_t haste_percent;
    int32_t reach_percent;
} Auras;

// Adds the aura of `giver`, if it reaches `cell` and does not stand there.
void auras_add(Auras *auras, const Content *content, const Ally *giver, Cell cell);
Auras view_auras_at(const View *view, const Content *content, Cell cell);

typedef struct {
    int32_t damage;
    int32_t reload_ticks;
    int32_t range; // In units of distance.
} AllyStats;

AllyStats ally_stats(const AllyKind *kind, Auras auras);
// All of what can still be undone, and a share of the rest.
int32_t ally_sell_value(const Content *content, const Ally *ally);
