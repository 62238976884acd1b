// Reading the waves ahead, and a rough model of a fight. Counts with fractions are in percent.
#include "common/bot/threats.h"

enum {
    SPACING_CENTI_MAX = 5000,
    // About how long an enemy is under fire, which is all the time there is to kill a lone one.
    UNDER_FIRE_MS = 10000,
    LONG_STRETCH_CENTI = 700,
    HARM_MAX = 64 * HARM_LETHAL,
    // Minions need a death to rise from, and then somebody to walk by.
    MINION_BUSY_PERCENT = 45,
};

// For the next wave and those after it.
static const int32_t URGENCIES[] = {100, 80, 60, 45, 30};

static void note(Threats *threats, Threat threat) {
    Threat *rival = NULL;
    for (Threat *known = threats->items; known < threats->items + threats->count; known++) {
        if (known->kind == threat.kind && known->boss == threat.boss) {
            rival = known;
            break;
        }
        if (threats->count == THREATS_MAX && (!rival || known->pressure < rival->pressure)) {
            rival = known;
        }
    }
    if (!rival) {
        threats->items[threats->count++] = threat;
    } else if (threat.pressure > rival->pressure) {
        *rival = threat;
    }
}

// Completes a threat that has its kind, count, health and urgency.
static void note_column(Threats *threats, const Rules *rules, int32_t delay_ms, Threat threat) {
    if (threat.count == 0) {
        return;
    }
    int32_t speed_percent = threat.boss ? rules->boss_speed_percent : PERCENT;
    threat.speed_centi = max32(1, amount_percent(threat.kind->speed_centi, speed_percent));
    threat.spacing_centi =
        clamp32((int64_t)threat.speed_centi * delay_ms / MS_PER_SECOND, 1, SPACING_CENTI_MAX);
    threat.pressure = (int64_t)threat.health * threat.count * threat.urgency * PERCENT /
                      ((int64_t)threat.count * delay_ms + UNDER_FIRE_MS);
    // Any road may be the one that a straggler takes.
    if (threat.count < threats->road_count) {
        threat.count = threats->road_count;
        threat.spacing_centi = SPACING_CENTI_MAX;
    }
    note(threats, threat);
}

static void read_wave(Threats *threats, const View *view, const Content *content, int32_t number,
                      int32_t urgency) {
    int32_t row = content_wave_row(content, number);
    const Wave *wave = &content->waves.rows.items[row];
    int32_t permille = view_wave_health_permille(view, content, number);
    for (size_t column = content->waves.columns.count; column-- > 0;) {
        int32_t kind = content->waves.columns.items[column];
        int32_t count = waves_counts(&content->waves, row)[column];
        int32_t bosses = waves_bosses(&content->waves, row, column);
        for (int32_t boss = 0; boss <= 1; boss++) {
            note_column(threats, &content->rules, wave->delay_ms,
                        (Threat){.kind = &content->enemies.items[kind],
                                 .boss = boss,
                                 .health = enemy_full_health(content, kind, boss, permille),
                                 .count = boss ? bosses : count - bosses,
                                 .urgency = urgency});
        }
    }
}

void threats_read(Threats *threats, const View *view, const Content *content, int32_t first) {
    *threats = (Threats){.road_count = (int32_t)content->map.roads.count};
    int32_t count = min32(COUNT_OF(URGENCIES), view_last_wave(view, content) - first + 1);
    for (int32_t ahead = 0; ahead < count; ahead++) {
        read_wave(threats, view, content, first + ahead, URGENCIES[ahead]);
    }
}

int32_t threat_bite(const Threat *threat, const AllyKind *ally) {
    const EnemyKind *enemy = threat->kind;
    if (enemy->flying && !ally->hits_flying) {
        return 0;
    }
    int32_t critical = ally->critical_percent * (ally->critical_damage_percent - PERCENT) / PERCENT;
    int32_t armour = amount_percent(enemy->armour_percent, PERCENT - ally->armour_break_percent);
    int64_t blow =
        amount_percent(amount_percent(ally->damage, PERCENT + critical), PERCENT - armour);
    // On average, half of the killing blow is wasted.
    int64_t damage = blow * threat->health / (threat->health + blow / 2);
    damage += (int64_t)ally->burn_damage * min32(ally->burn_ms, ally->reload_ms) / MS_PER_SECOND;
    if (!enemy->flying) {
        int32_t each_second =
            amount_percent(ally->minion_damage, ally->minions * MINION_BUSY_PERCENT);
        damage += (int64_t)amount_percent(each_second, PERCENT - armour) * ally->reload_ms /
                  MS_PER_SECOND;
    }
    return clamp32(damage * HARM_LETHAL / threat->health, damage > 0, HARM_LETHAL);
}

// How many of the column are on that much road at once.
static int32_t crowd_on(const Threat *threat, int32_t road_count, int32_t length_centi) {
    return min32(threat->count * PERCENT,
                 length_centi * PERCENT / (threat->spacing_centi * road_count));
}

static int32_t victims_of(const Threat *threat, int32_t road_count, const AllyKind *ally,
                          int32_t crowd) {
    int32_t others = 0;
    if (ally->attack == ATTACK_SPLASH) {
        others = crowd_on(threat, road_count, ally->radius_centi * 3 / 2);
    } else if (ally->attack == ATTACK_PIERCE) {
        others =
            amount_percent(crowd, min32(PERCENT, ally->radius_centi * PERCENT / ally->range_centi));
    } else if (ally->attack == ATTACK_SWEEP) {
        others = max32(0, crowd * 3 / 4 - PERCENT / 2);
    }
    return min32(PERCENT + others, (ally->targets > 0 ? ally->targets : threat->count) * PERCENT);
}

int32_t threat_harm(const Threat *threat, int32_t road_count, const AllyKind *ally, int32_t bite,
                    const Cover *cover) {
    if (bite == 0 || cover->total == 0) {
        return 0;
    }
    int32_t crowd = crowd_on(threat, road_count, cover->total);
    // How far the column walks while somebody is in range. A long stretch holds other columns too,
    // and they take their share of the attacks.
    int32_t stretch = min32(cover->longest, (cover->longest + 3 * LONG_STRETCH_CENTI) / 4);
    int64_t walk = stretch + (int64_t)(threat->count - 1) * threat->spacing_centi *
                                 min32(crowd, PERCENT) / PERCENT;
    int64_t attacks = walk * MS_PER_SECOND * PERCENT /
                      ((int64_t)threat->speed_centi * max32(ally->reload_ms, 33));
    int64_t hits_each = attacks * victims_of(threat, road_count, ally, crowd) / threat->count;
    return clamp32((int64_t)clamp32(hits_each, 0, INT32_MAX) * bite / PERCENT / PERCENT, 0,
                   HARM_MAX);
}

int32_t threat_afflicted(const Threat *threat, int32_t road_count, const AllyKind *ally,
                         int32_t lasting_ms) {
    if (threat->kind->flying && !ally->hits_flying) {
        return 0;
    }
    int32_t crowd = max32(PERCENT, crowd_on(threat, road_count, 3 * ally->range_centi));
    int64_t afflicted =
        (int64_t)victims_of(threat, road_count, ally, crowd) * lasting_ms / ally->reload_ms;
    return clamp32(afflicted * PERCENT / crowd, 0, PERCENT);
}
