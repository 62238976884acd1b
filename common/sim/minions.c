// Minions.
#include "common/sim/minions.h"

#include "common/sim/allies.h"
#include "common/sim/combat.h"
#include "common/sim/enemies.h"

enum {
    STRIKE_RADIUS = CELL,
    STRIKE_TICKS = TICKS_PER_SECOND,
    // It takes this long to rise, and to look again after finding nobody.
    PAUSE_TICKS = 10,
};

static const AllyKind *kind_of(const World *world, int32_t ally) {
    return &world->content->allies.items[world->view.allies.items[ally].kind];
}

static bool can_raise(World *world, int32_t ally, Point point) {
    int64_t range = world->posts.items[ally].stats.range;
    if (point_distance_squared(cell_centre(world->posts.items[ally].cell), point) > range * range) {
        return false;
    }
    int32_t count = 0;
    ROWS_EACH (minion, &world->view.minions) {
        count += minion->ally == ally;
    }
    world->effort += (uint64_t)world->view.minions.count;
    return count < kind_of(world, ally)->minions;
}

void minions_raise(World *world, Point point) {
    allies_man_posts(world);
    world->effort += world->raisers.count;
    ARRAY_EACH (ally, &world->raisers) {
        if (!can_raise(world, *ally, point)) {
            continue;
        }
        int32_t slot = ROWS_FREE_SLOT(&world->view.minions, 0);
        int32_t now = world->view.tick;
        if (slot < MINIONS_MAX) {
            int32_t until_tick = now + max32(1, ticks_of_ms(kind_of(world, *ally)->minion_ms));
            *edit_minion(world, slot) = (Minion){true, *ally, point};
            ROWS_PUT(&world->hidden.minions, slot,
                     (MinionState){true, now + PAUSE_TICKS, until_tick});
        }
        return;
    }
}

static void strike(World *world, int32_t slot) {
    Minion minion = world->view.minions.items[slot];
    combat_look_around(world, minion.point, STRIKE_RADIUS, false);
    bool found = world->traffic.sightings.count > 0;
    world->hidden.minions.items[slot].ready_tick =
        world->view.tick + (found ? STRIKE_TICKS : PAUSE_TICKS);
    if (found) {
        int32_t target = combat_choose(world, TARGETING_FIRST, minion.point).slot;
        const AllyKind *kind = kind_of(world, minion.ally);
        changes_add_effect(&world->news, (Effect){EFFECT_MINION_STRIKE, slot, target});
        enemy_hurt(world, target,
                   (Blow){minion.ally, kind->minion_damage, kind->armour_break_percent});
    }
}

static void lay_to_rest(World *world, int32_t slot) {
    *edit_minion(world, slot) = (Minion){0};
    world->hidden.minions.items[slot] = (MinionState){0};
}

void minions_step(World *world) {
    // By slot, as a strike may raise another minion and so move the table.
    for (int32_t slot = 0; slot < world->view.minions.count; slot++) {
        if (world->view.minions.items[slot].present &&
            world->hidden.minions.items[slot].ready_tick <= world->view.tick) {
            strike(world, slot);
        }
    }
    // Last, so that no slot is emptied and filled again within one tick.
    ROWS_EACH (minion, &world->view.minions) {
        int32_t slot = ROWS_SLOT(&world->view.minions, minion);
        if (world->hidden.minions.items[slot].until_tick <= world->view.tick) {
            lay_to_rest(world, slot);
        }
    }
    world->effort += (uint64_t)world->view.minions.count;
}

void minions_dismiss(World *world, int32_t ally) {
    ROWS_EACH (minion, &world->view.minions) {
        if (ally == NO_SLOT || minion->ally == ally) {
            lay_to_rest(world, ROWS_SLOT(&world->view.minions, minion));
        }
    }
}
