// Allies, from hiring to selling.
#include "common/sim/allies.h"

#include "common/sim/minions.h"

void allies_add(World *world, Ally ally) {
    int32_t slot = ROWS_FREE_SLOT(&world->view.allies, 0);
    if (slot == ALLIES_MAX) {
        return;
    }
    ally.present = true;
    ally.targeting = world->content->allies.items[ally.kind].targeting;
    *edit_ally(world, slot) = ally;
    ROWS_PUT(&world->hidden.allies, slot, (AllyState){.present = true});
    world->posts_stale = true;
}

void allies_restore(World *world, const Allies *allies) {
    ROWS_EACH (ally, &world->view.allies) {
        *edit_ally(world, ROWS_SLOT(&world->view.allies, ally)) = (Ally){0};
    }
    world->hidden.allies.count = 0;
    ROWS_EACH (ally, allies) {
        *edit_ally(world, ROWS_SLOT(allies, ally)) = *ally;
        ROWS_PUT(&world->hidden.allies, ROWS_SLOT(allies, ally),
                 (AllyState){.present = true, .damage = ally->damage});
    }
    world->posts_stale = true;
}

static Ally *ally_of(World *world, const Order *order) {
    return edit_ally(world, view_ally_at(&world->view, order->command.cell));
}

// Returns how many undoable steps the purchase is worth.
static int32_t buy(World *world, const Order *order) {
    world->view.seats[order->seat].gold -= world->content->allies.items[order->command.value].cost;
    return world->view.match.phase == PHASE_BUILD;
}

void ally_build(World *world, const Order *order) {
    allies_add(world, (Ally){.kind = order->command.value,
                             .owner = order->seat,
                             .cell = order->command.cell,
                             .undoable = buy(world, order)});
}

void ally_upgrade(World *world, const Order *order) {
    Ally *ally = ally_of(world, order);
    ally->undoable = min32(ally->undoable + buy(world, order), UPGRADE_LEVELS_MAX);
    ally->kind = order->command.value;
    world->posts_stale = true;
}

void ally_sell(World *world, const Order *order) {
    Ally *ally = ally_of(world, order);
    int32_t slot = ROWS_SLOT(&world->view.allies, ally);
    Seat *seat = &world->view.seats[order->seat];
    seat->gold = amount_add(seat->gold, ally_sell_value(world->content, ally));
    seat->sold_kills = amount_add(seat->sold_kills, ally->kills);
    seat->sold_damage = amount_add(seat->sold_damage, world->hidden.allies.items[slot].damage);
    // Whoever gets the slot next must not inherit its fires or its minions.
    ROWS_EACH (enemy, &world->hidden.enemies) {
        enemy->burner = enemy->burner == slot + 1 ? 0 : enemy->burner;
    }
    world->effort += (uint64_t)world->hidden.enemies.count;
    minions_dismiss(world, slot);
    *ally = (Ally){0};
    world->hidden.allies.items[slot] = (AllyState){0};
    world->posts_stale = true;
}

void ally_undo(World *world, const Order *order) {
    Ally *ally = ally_of(world, order);
    const AllyKind *kind = &world->content->allies.items[ally->kind];
    if (kind->parent == NO_KIND) {
        ally_sell(world, order);
        return;
    }
    Seat *seat = &world->view.seats[order->seat];
    seat->gold = amount_add(seat->gold, kind->cost);
    ally->kind = kind->parent;
    ally->undoable--;
    world->posts_stale = true;
}

void ally_set_targeting(World *world, const Order *order) {
    ally_of(world, order)->targeting = (Targeting)order->command.value;
}

void allies_muster(World *world) {
    ROWS_EACH (ally, &world->view.allies) {
        int32_t slot = ROWS_SLOT(&world->view.allies, ally);
        edit_ally(world, slot)->undoable = 0;
        world->hidden.allies.items[slot].ready_tick = 0;
        if ((size_t)slot < world->posts.count) {
            world->posts.items[slot].wake_tick = 0;
        }
    }
}

static void man_post(World *world, int32_t slot, Auras auras) {
    const Ally *ally = &world->view.allies.items[slot];
    const AllyKind *kind = &world->content->allies.items[ally->kind];
    Post *post = &world->posts.items[slot];
    AllyStats stats = ally_stats(kind, auras);
    if (stats.range != post->stats.range || ally->cell.x != post->cell.x ||
        ally->cell.y != post->cell.y) {
        reach_measure(&post->reach, &world->content->map, cell_centre(ally->cell), stats.range);
        world->effort += 8 * world->traffic.buckets.count;
    }
    post->stats = stats;
    post->cell = ally->cell;
    post->wake_tick = world->hidden.allies.items[slot].ready_tick;
    if (kind->minions > 0) {
        ARRAY_PUSH(&world->raisers, slot);
    }
}

void allies_man_posts(World *world) {
    if (!world->posts_stale) {
        return;
    }
    const Allies *allies = &world->view.allies;
    while (world->posts.count < (size_t)allies->count) {
        ARRAY_PUSH(&world->posts, (Post){0});
    }
    ARRAY_EACH (post, &world->posts) {
        post->wake_tick = INT32_MAX;
    }
    Auras *auras = NEW_ARRAY(Auras, (size_t)allies->count);
    ROWS_EACH (giver, allies) {
        if (world->content->allies.items[giver->kind].aura_range_centi == 0) {
            continue;
        }
        ROWS_EACH (ally, allies) {
            auras_add(&auras[ROWS_SLOT(allies, ally)], world->content, giver, ally->cell);
        }
        world->effort += (uint64_t)allies->count;
    }
    world->raisers.count = 0;
    ROWS_EACH (ally, allies) {
        man_post(world, ROWS_SLOT(allies, ally), auras[ROWS_SLOT(allies, ally)]);
    }
    free(auras);
    world->posts_stale = false;
}

void ally_credit_kill(World *world, int32_t slot) {
    Ally *ally = edit_ally(world, slot);
    ally->kills = amount_add(ally->kills, 1);
    ally->damage = world->hidden.allies.items[slot].damage;
}

void allies_publish_damage(World *world) {
    ROWS_EACH (ally, &world->view.allies) {
        int32_t slot = ROWS_SLOT(&world->view.allies, ally);
        edit_ally(world, slot)->damage = world->hidden.allies.items[slot].damage;
    }
}
