// From changes to sights, stances and cues.
#include "client/model/sights.h"

#include <math.h>

enum {
    // What happened longer ago than this was skipped over, and is not shown.
    STALE_TICKS = 2 * TICKS_PER_SECOND,
    // The rest of the room is kept for what a player must not miss.
    MINOR_SIGHTS_MAX = SIGHTS_MAX * 3 / 4,
};

// Damage is dealt as the shot leaves, so a longer flight would be seen to come too late.
static const double FLIGHT_S_MAX = 0.25;

static const struct {
    double lasts_s;
    bool minor;
} SIGHT_TERMS[SIGHT_KIND_COUNT] = {
    [SIGHT_PROJECTILE] = {0, true}, [SIGHT_IMPACT] = {0.46, true},   [SIGHT_CRITICAL] = {0.6, true},
    [SIGHT_DEATH] = {1.1, true},    [SIGHT_LEAK] = {1.1, false},     [SIGHT_COIN] = {0.9, true},
    [SIGHT_DUST] = {0.4, false},    [SIGHT_UPGRADE] = {0.56, false},
};

// `start_s` counts from now, as does `end_s` if the kind has no length of its own.
static void show(Theatre *theatre, SightKind kind, Sight sight) {
    if (theatre->sights.count < (SIGHT_TERMS[kind].minor ? MINOR_SIGHTS_MAX : SIGHTS_MAX)) {
        sight.kind = kind;
        sight.start_s += theatre->now_s;
        sight.end_s += sight.start_s + SIGHT_TERMS[kind].lasts_s;
        ARRAY_PUSH(&theatre->sights, sight);
    }
}

void sights_expire(Theatre *theatre) {
    size_t kept = 0;
    ARRAY_EACH (sight, &theatre->sights) {
        if (sight->end_s > theatre->now_s) {
            theatre->sights.items[kept++] = *sight;
        }
    }
    theatre->sights.count = kept;
}

static Stance *stance_at(Stances *stances, int32_t slot) {
    while (stances->count <= (size_t)slot) {
        Stance resting = theatre_stance(stances, slot);
        ARRAY_PUSH(stances, resting);
    }
    return &stances->items[slot];
}

static void strike(Theatre *theatre, Stance *stance, Point from, Point at) {
    stance->struck_s = theatre->now_s;
    stance->leftwards = at.x == from.x ? stance->leftwards : at.x < from.x;
}

static void show_attack(Theatre *theatre, Effect effect, const Enemy *enemy) {
    const View *view = theatre_view(theatre);
    const Content *content = theatre->content;
    const Ally *ally = &view->allies.items[effect.source];
    const Shot *shot = shot_of(&content->allies.items[ally->kind]);
    Sight sight = {.from = cell_centre(ally->cell),
                   .at = enemy_point(content, enemy, view->tick),
                   .unit = ally->kind,
                   .slot = effect.target,
                   .flying = content->enemies.items[enemy->kind].flying};
    strike(theatre, stance_at(&theatre->ally_stances, effect.source), sight.from, sight.at);
    sight.leftwards = sight.at.x < sight.from.x;
    if (shot->projectile) {
        double cells = sqrt((double)point_distance_squared(sight.from, sight.at)) / CELL;
        double flight_s = fmin(cells / shot->cells_per_second, FLIGHT_S_MAX);
        // Half a lead: its target may walk on, or fall where it stands.
        int32_t lead_ticks = (int32_t)(flight_s * TICKS_PER_SECOND / 2);
        sight.at = enemy_point(content, enemy, view->tick + lead_ticks);
        Sight projectile = sight;
        projectile.end_s = flight_s;
        show(theatre, SIGHT_PROJECTILE, projectile);
        sight.start_s = flight_s;
    }
    stance_at(&theatre->enemy_stances, effect.target)->struck_s = theatre->now_s + sight.start_s;
    show(theatre, SIGHT_IMPACT, sight);
    if (effect.kind == EFFECT_CRITICAL) {
        show(theatre, SIGHT_CRITICAL, sight);
    }
    theatre_cue(theatre, shot->cue);
}

static void hear_effect(Theatre *theatre, Effect effect) {
    const View *view = theatre_view(theatre);
    if (!ROWS_HAS(&view->enemies, effect.target)) {
        return;
    }
    const Enemy *enemy = &view->enemies.items[effect.target];
    if (effect.kind != EFFECT_MINION_STRIKE && ROWS_HAS(&view->allies, effect.source)) {
        show_attack(theatre, effect, enemy);
    } else if (effect.kind == EFFECT_MINION_STRIKE && ROWS_HAS(&view->minions, effect.source)) {
        strike(theatre, stance_at(&theatre->minion_stances, effect.source),
               view->minions.items[effect.source].point,
               enemy_point(theatre->content, enemy, view->tick));
        stance_at(&theatre->enemy_stances, effect.target)->struck_s = theatre->now_s;
    }
}

static void show_departure(Theatre *theatre, int32_t slot) {
    const View *view = theatre_view(theatre);
    const Content *content = theatre->content;
    const Enemy *enemy = &view->enemies.items[slot];
    const EnemyKind *kind = &content->enemies.items[enemy->kind];
    const Road *road = &content->map.roads.items[enemy->road];
    int32_t distance = clamp32(enemy_distance(enemy, view->tick), 0, road->length);
    Sight sight = {.at = road_point(road, distance),
                   .unit = enemy->kind,
                   .slot = slot,
                   .flying = kind->flying,
                   .boss = enemy->boss,
                   .leftwards = road_faces_left(road, distance)};
    Stance *stance = stance_at(&theatre->enemy_stances, slot);
    if (distance == road->length) {
        int32_t percent = enemy->boss ? content->rules.boss_lives_percent : PERCENT;
        sight.amount = amount_percent(kind->lives, percent);
        show(theatre, SIGHT_LEAK, sight);
        theatre->leaked_s = theatre->now_s;
        theatre_cue(theatre, SOUND_LEAK);
    } else {
        sight.start_s = fmax(0, stance->struck_s - theatre->now_s);
        sight.amount = enemy_bounty(content, enemy);
        show(theatre, SIGHT_DEATH, sight);
        theatre_cue(theatre, SOUND_DEATH);
        if (sight.amount > 0) {
            show(theatre, SIGHT_COIN, sight);
            theatre_cue(theatre, SOUND_COIN);
        }
    }
    stance->struck_s = LONG_AGO_S;
}

void sights_hear(Theatre *theatre, const Change *change) {
    const View *view = theatre_view(theatre);
    // A retry's changes start with the match's row, so the enemies that it clears do not die.
    if (theatre->tick - view->tick > STALE_TICKS ||
        view->match.retries != theatre->heralded.retries) {
        return;
    }
    bool removal = change->kind == CHANGE_REMOVAL;
    if (change->kind == CHANGE_EFFECT) {
        hear_effect(theatre, change->effect);
    } else if (change->table == TABLE_ENEMIES && removal &&
               ROWS_HAS(&view->enemies, change->slot)) {
        show_departure(theatre, change->slot);
    } else if (change->table == TABLE_MINIONS && ROWS_HAS(&view->minions, change->slot) &&
               removal) {
        show(theatre, SIGHT_DUST, (Sight){.at = view->minions.items[change->slot].point});
    } else if (change->table == TABLE_MINIONS && !removal && change->slot >= 0 &&
               change->slot < MINIONS_MAX) {
        *stance_at(&theatre->minion_stances, change->slot) =
            (Stance){theatre->now_s, LONG_AGO_S, false};
        theatre_cue(theatre, SOUND_RAISE);
    }
}

static void show_on_cell(Theatre *theatre, SightKind kind, Cell cell, Sound cue) {
    show(theatre, kind, (Sight){.at = cell_centre(cell)});
    theatre_cue(theatre, cue);
}

static void compare_ally(Theatre *theatre, int32_t slot, Ally was, Ally is) {
    bool stays = was.present && is.present && was.cell.x == is.cell.x && was.cell.y == is.cell.y;
    bool grew = stays && theatre->content->allies.items[is.kind].level >
                             theatre->content->allies.items[was.kind].level;
    if (grew) {
        show_on_cell(theatre, SIGHT_UPGRADE, is.cell, SOUND_UPGRADE);
    } else if (was.present && (!stays || was.kind != is.kind)) {
        show_on_cell(theatre, SIGHT_DUST, was.cell, SOUND_SELL);
    }
    if (is.present && !stays) {
        show_on_cell(theatre, SIGHT_DUST, is.cell, SOUND_BUILD);
        *stance_at(&theatre->ally_stances, slot) = (Stance){theatre->now_s, LONG_AGO_S, true};
    }
}

static Ally ally_in(const Allies *allies, int32_t slot) {
    return slot < allies->count ? allies->items[slot] : (Ally){0};
}

void sights_muster_allies(Theatre *theatre, const Allies *allies) {
    for (int32_t slot = 0; slot < max32(allies->count, theatre->allies.count); slot++) {
        compare_ally(theatre, slot, ally_in(&theatre->allies, slot), ally_in(allies, slot));
    }
    ROWS_COPY(&theatre->allies, allies);
}

static void announce(Theatre *theatre, HeraldKind kind, Sound cue) {
    theatre->herald = (Herald){kind, theatre_view(theatre)->match.wave, theatre->now_s};
    theatre_cue(theatre, cue);
}

void sights_herald(Theatre *theatre) {
    const Content *content = theatre->content;
    Match was = theatre->heralded;
    const Match *is = &theatre_view(theatre)->match;
    theatre->heralded = *is;
    if (match_is_over(is) && !match_is_over(&was)) {
        announce(theatre, HERALD_NONE, is->phase == PHASE_VICTORY ? SOUND_VICTORY : SOUND_DEFEAT);
    } else if (is->wave > was.wave) {
        bool boss = content->waves.rows.items[content_wave_row(content, is->wave)].bosses > 0;
        announce(theatre, boss ? HERALD_BOSS_WAVE : HERALD_WAVE, boss ? SOUND_BOSS : SOUND_WAVE);
    } else if (is->phase == PHASE_BUILD && was.phase == PHASE_BATTLE &&
               is->retries == was.retries) {
        announce(theatre, HERALD_CLEARED, SOUND_CLEAR);
    }
}
