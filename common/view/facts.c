// What follows from a view and its content.
#include "common/view/facts.h"

enum {
    PERMILLE = 1000,
    PERMYRIAD = 10000,
};

static int32_t count_seats(const View *view, bool (*counts)(const Seat *seat)) {
    int32_t count = 0;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        count += counts(&view->seats[seat]);
    }
    return count;
}

int32_t view_player_count(const View *view) {
    return count_seats(view, seat_is_playing);
}

int32_t view_person_count(const View *view) {
    return count_seats(view, seat_has_person);
}

int32_t view_host(const View *view) {
    if (seat_has_person(&view->seats[view->match.host])) {
        return view->match.host;
    }
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_has_person(&view->seats[seat])) {
            return seat;
        }
    }
    return NO_SEAT;
}

int32_t view_open_seat(const View *view) {
    // An empty seat first, as whoever left may yet come back.
    int32_t left = NO_SEAT;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (view->seats[seat].status == SEAT_EMPTY) {
            return seat;
        }
        if (view->seats[seat].status == SEAT_LEFT && left == NO_SEAT) {
            left = seat;
        }
    }
    return left;
}

Ballot ballot_of(const View *view) {
    Ballot ballot = {0};
    for (const Seat *seat = view->seats; seat < view->seats + SEATS_MAX; seat++) {
        ballot.awaited += seat->status == SEAT_AWAITED;
        if (seat_has_voter(seat)) {
            ballot.voters++;
            ballot.ready += seat->ready;
            ballot.votes[seat->vote]++;
        }
    }
    return ballot;
}

int32_t view_speed(const View *view) {
    const Match *match = &view->match;
    if (match->phase == PHASE_LOBBY || match_is_over(match) || match->pause != PAUSE_NONE ||
        view->tick >= TICKS_MAX || view_host(view) == NO_SEAT) {
        return 0;
    }
    return match->phase == PHASE_BATTLE ? max32(match->speed, 1) : 1;
}

int32_t view_next_wave_tick(const View *view) {
    int32_t patience = view->match.patience_tick;
    int32_t timer = view->match.timer_tick;
    return patience && timer ? min32(patience, timer) : max32(patience, timer);
}

static const Difficulty *difficulty_of(const View *view, const Content *content) {
    return &content->difficulties.items[view->match.difficulty];
}

int32_t view_starting_lives(const View *view, const Content *content) {
    int32_t percent = difficulty_of(view, content)->lives_percent;
    return max32(1, amount_percent(content->rules.lives, percent));
}

int32_t view_last_wave(const View *view, const Content *content) {
    return view->match.endless ? WAVES_MAX : (int32_t)content->waves.rows.count;
}

int32_t content_wave_row(const Content *content, int32_t number) {
    return waves_row(&content->waves, number, content->rules.endless_cycle);
}

static int32_t team_percent(const View *view, int32_t percent_each) {
    return PERCENT + percent_each * max32(0, view_player_count(view) - 1);
}

int32_t view_wave_health_permille(const View *view, const Content *content, int32_t number) {
    // Compounded in millionths, so that rounding does not eat a slow growth.
    const int64_t ceiling = (int64_t)INT32_MAX * PERMILLE;
    int32_t growth = content->rules.health_growth_centi;
    int64_t scale = PERMILLE * PERMILLE;
    for (int32_t wave = 1; growth > 0 && wave < number && scale < ceiling; wave++) {
        scale += scale * growth / PERMYRIAD;
    }
    int32_t percents[] = {
        content->waves.rows.items[content_wave_row(content, number)].health_percent,
        content->map.health_percent,
        difficulty_of(view, content)->health_percent,
        team_percent(view, content->rules.player_health_percent),
    };
    for (size_t i = 0; i < COUNT_OF(percents); i++) {
        scale = (scale < ceiling ? scale : ceiling) * percents[i] / PERCENT;
    }
    return clamp32(scale / PERMILLE, 1, INT32_MAX);
}

int32_t enemy_full_health(const Content *content, int32_t kind, bool boss,
                          int32_t health_permille) {
    int64_t scaled = (int64_t)content->enemies.items[kind].health * health_permille / PERMILLE;
    int32_t percent = boss ? content->rules.boss_health_percent : PERCENT;
    return max32(1, amount_percent(clamp32(scaled, 1, INT32_MAX), percent));
}

int32_t enemy_bounty(const Content *content, const Enemy *enemy) {
    int32_t percent = enemy->boss ? content->rules.boss_bounty_percent : PERCENT;
    return amount_percent(content->enemies.items[enemy->kind].bounty, percent);
}

int32_t view_early_bonus(const View *view, const Content *content) {
    int32_t bounties = 0;
    ROWS_EACH (enemy, &view->enemies) {
        bounties = amount_add(bounties, enemy_bounty(content, enemy));
    }
    return amount_percent(bounties, content->rules.early_bonus_percent);
}

int32_t view_income_scale(const View *view, const Content *content) {
    return team_percent(view, content->rules.player_gold_percent) *
           difficulty_of(view, content)->gold_percent;
}

int32_t view_ally_at(const View *view, Cell cell) {
    ROWS_EACH (ally, &view->allies) {
        if (ally->cell.x == cell.x && ally->cell.y == cell.y) {
            return ROWS_SLOT(&view->allies, ally);
        }
    }
    return NO_SLOT;
}

Deeds view_deeds(const View *view, int32_t seat) {
    Deeds deeds = {0, view->seats[seat].sold_kills, view->seats[seat].sold_damage};
    ROWS_EACH (ally, &view->allies) {
        if (ally->owner == seat) {
            deeds.allies++;
            deeds.kills += ally->kills;
            deeds.damage += ally->damage;
        }
    }
    return deeds;
}

void auras_add(Auras *auras, const Content *content, const Ally *giver, Cell cell) {
    const AllyKind *kind = &content->allies.items[giver->kind];
    int64_t range = length_of_centi(kind->aura_range_centi);
    int64_t apart = point_distance_squared(cell_centre(giver->cell), cell_centre(cell));
    if (apart > 0 && apart <= range * range) {
        auras->damage_percent = max32(auras->damage_percent, kind->aura_damage_percent);
        auras->haste_percent = max32(auras->haste_percent, kind->aura_haste_percent);
        auras->reach_percent = max32(auras->reach_percent, kind->aura_reach_percent);
    }
}

Auras view_auras_at(const View *view, const Content *content, Cell cell) {
    Auras auras = {0};
    ROWS_EACH (giver, &view->allies) {
        auras_add(&auras, content, giver, cell);
    }
    return auras;
}

AllyStats ally_stats(const AllyKind *kind, Auras auras) {
    int64_t reload_ms = (int64_t)kind->reload_ms * PERCENT / (PERCENT + auras.haste_percent);
    return (AllyStats){
        .damage = amount_percent(kind->damage, PERCENT + auras.damage_percent),
        .reload_ticks = max32(1, ticks_of_ms(reload_ms)),
        .range = amount_percent(length_of_centi(kind->range_centi), PERCENT + auras.reach_percent),
    };
}

int32_t ally_sell_value(const Content *content, const Ally *ally) {
    int32_t undoable = 0;
    int32_t kind = ally->kind;
    for (int32_t step = 0; step < ally->undoable && kind != NO_KIND; step++) {
        undoable = amount_add(undoable, content->allies.items[kind].cost);
        kind = content->allies.items[kind].parent;
    }
    int32_t settled = kind == NO_KIND ? 0 : content->allies.items[kind].total_cost;
    return amount_add(undoable, amount_percent(settled, content->rules.sell_percent));
}
