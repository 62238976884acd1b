// An enemy's life.
#include "common/sim/enemies.h"

#include "common/sim/allies.h"
#include "common/sim/economy.h"
#include "common/sim/minions.h"

static int32_t sooner(int32_t tick, const Affliction *affliction) {
    return affliction->strength > 0 ? min32(tick, affliction->until_tick) : tick;
}

// Brings the trajectory, the status and the due tick into line with the afflictions.
static void refresh(World *world, int32_t slot) {
    const Content *content = world->content;
    Enemy *enemy = edit_enemy(world, slot);
    const EnemyState *state = &world->hidden.enemies.items[slot];
    int32_t length = content->map.roads.items[enemy->road].length;
    int32_t speed = content->enemies.items[enemy->kind].speed_centi;
    if (enemy->boss) {
        speed = max32(1, amount_percent(speed, content->rules.boss_speed_percent));
    }
    speed = amount_percent(speed, PERCENT - state->slow.strength);
    if (speed != enemy->speed) {
        enemy->start_distance = clamp32(enemy_distance(enemy, world->view.tick), 0, length);
        enemy->start_tick = world->view.tick;
        enemy->speed = speed;
    }
    enemy->status = (state->slow.strength > 0 ? STATUS_SLOWED : 0) |
                    (state->burn.strength > 0 ? STATUS_BURNING : 0) |
                    (state->weakness.strength > 0 ? STATUS_WEAKENED : 0);

    int32_t due = state->burn.strength > 0 ? state->burn_tick : INT32_MAX;
    if (speed > 0) {
        due = min32(due, enemy->start_tick + (length - enemy->start_distance + speed - 1) / speed);
    }
    due = sooner(sooner(sooner(due, &state->slow), &state->weakness), &state->burn);
    traffic_set_due(&world->traffic, slot, due);
}

bool enemies_add(World *world, Arrival arrival) {
    int32_t slot = ROWS_FREE_SLOT(&world->view.enemies, world->traffic.free_slot);
    if (slot == ENEMIES_MAX) {
        world->traffic.free_slot = slot;
        return false;
    }
    int32_t health =
        enemy_full_health(world->content, arrival.kind, arrival.boss, arrival.health_permille);
    *edit_enemy(world, slot) = (Enemy){.present = true,
                                       .kind = arrival.kind,
                                       .road = arrival.road,
                                       .start_tick = world->view.tick,
                                       .boss = arrival.boss};
    ROWS_PUT(&world->hidden.enemies, slot,
             (EnemyState){
                 .present = true, .health = health, .full_health = health, .wave = arrival.wave});
    traffic_add(&world->traffic, slot, arrival.road);
    refresh(world, slot);
    return true;
}

static void remove_enemy(World *world, int32_t slot) {
    *edit_enemy(world, slot) = (Enemy){0};
    world->hidden.enemies.items[slot] = (EnemyState){0};
    traffic_remove(&world->traffic, slot);
}

void enemies_clear(World *world) {
    ROWS_EACH (enemy, &world->view.enemies) {
        remove_enemy(world, ROWS_SLOT(&world->view.enemies, enemy));
    }
    // Nothing need walk over the rows that the last wave filled.
    world->view.enemies.count = world->hidden.enemies.count = world->traffic.free_slot = 0;
}

static void die(World *world, int32_t slot, int32_t killer) {
    const Content *content = world->content;
    const Enemy *enemy = &world->view.enemies.items[slot];
    int32_t bounty = enemy_bounty(content, enemy);
    if (killer != NO_SLOT) {
        const AllyKind *kind = &content->allies.items[world->view.allies.items[killer].kind];
        bounty = amount_percent(bounty, PERCENT + kind->loot_percent);
        ally_credit_kill(world, killer);
    }
    economy_earn(world, bounty, world->hidden.enemies.items[slot].wave);
    if (!content->enemies.items[enemy->kind].flying) {
        minions_raise(world, enemy_point(content, enemy, world->view.tick));
    }
    remove_enemy(world, slot);
}

bool enemy_hurt(World *world, int32_t slot, Blow blow) {
    Enemy *enemy = edit_enemy(world, slot);
    EnemyState *state = &world->hidden.enemies.items[slot];
    int32_t armour = amount_percent(world->content->enemies.items[enemy->kind].armour_percent,
                                    PERCENT - blow.armour_break_percent);
    int32_t damage = amount_percent(blow.damage, PERCENT + state->weakness.strength);
    damage = max32(amount_percent(damage, PERCENT - armour), damage > 0 && armour < PERCENT);
    damage = min32(damage, state->health);
    state->health -= damage;
    if (blow.ally != NO_SLOT) {
        AllyState *ally = &world->hidden.allies.items[blow.ally];
        ally->damage = amount_add(ally->damage, damage);
    }
    if (state->health == 0) {
        die(world, slot, blow.ally);
        return false;
    }
    enemy->wounds = PERCENT - (int32_t)((int64_t)state->health * PERCENT / state->full_health);
    return true;
}

// A stronger affliction replaces the one there is, an equal one prolongs it, a weaker one is lost.
static bool afflict(Affliction *affliction, int32_t strength, int32_t until_tick) {
    if (strength == 0 || strength < affliction->strength) {
        return false;
    }
    if (strength > affliction->strength || until_tick > affliction->until_tick) {
        *affliction = (Affliction){strength, until_tick};
    }
    return true;
}

void enemy_afflict(World *world, int32_t slot, int32_t ally) {
    const Content *content = world->content;
    const AllyKind *kind = &content->allies.items[world->view.allies.items[ally].kind];
    if (kind->slow_percent == 0 && kind->weaken_percent == 0 && kind->burn_damage == 0) {
        return;
    }
    const EnemyKind *victim = &content->enemies.items[world->view.enemies.items[slot].kind];
    EnemyState *state = &world->hidden.enemies.items[slot];
    int32_t now = world->view.tick;
    afflict(&state->slow, amount_percent(kind->slow_percent, PERCENT - victim->slow_resist_percent),
            now + ticks_of_ms(kind->slow_ms));
    afflict(&state->weakness, kind->weaken_percent, now + ticks_of_ms(kind->weaken_ms));
    if (afflict(&state->burn, kind->burn_damage, now + ticks_of_ms(kind->burn_ms))) {
        state->burn_tick = state->burn_tick ? state->burn_tick : now + TICKS_PER_SECOND;
        state->burner = ally + 1;
    }
    refresh(world, slot);
}

static void leak(World *world, int32_t slot) {
    const Enemy *enemy = &world->view.enemies.items[slot];
    int32_t percent = enemy->boss ? world->content->rules.boss_lives_percent : PERCENT;
    int32_t cost = amount_percent(world->content->enemies.items[enemy->kind].lives, percent);
    cost = min32(cost, world->view.match.lives);
    world->view.match.lives -= cost;
    WaveRecord *record = edit_wave(world, world->hidden.enemies.items[slot].wave);
    record->leaks = amount_add(record->leaks, 1);
    record->lives_lost = amount_add(record->lives_lost, cost);
    remove_enemy(world, slot);
}

static bool wears_off(Affliction *affliction, int32_t now) {
    if (affliction->until_tick <= now) {
        *affliction = (Affliction){0};
    }
    return affliction->strength == 0;
}

static void attend(World *world, int32_t slot) {
    const Enemy *enemy = &world->view.enemies.items[slot];
    EnemyState *state = &world->hidden.enemies.items[slot];
    int32_t now = world->view.tick;
    if (enemy_distance(enemy, now) >= world->content->map.roads.items[enemy->road].length) {
        leak(world, slot);
        return;
    }
    if (state->burn.strength > 0 && state->burn_tick <= now) {
        state->burn_tick = now + TICKS_PER_SECOND;
        if (!enemy_hurt(world, slot, (Blow){state->burner - 1, state->burn.strength, PERCENT})) {
            return;
        }
    }
    wears_off(&state->slow, now);
    wears_off(&state->weakness, now);
    if (wears_off(&state->burn, now)) {
        state->burn_tick = state->burner = 0;
    }
    refresh(world, slot);
}

void enemies_step(World *world) {
    world->effort += (uint64_t)traffic_take_due(&world->traffic, world->view.tick);
    ARRAY_EACH (slot, &world->traffic.due_slots) {
        attend(world, *slot);
    }
}
