// Targeting and the shapes of attacks.
#include "common/sim/combat.h"

#include "common/base/random.h"
#include "common/sim/allies.h"
#include "common/sim/enemies.h"

static const Road *road_of(const World *world, const Sighting *sighting) {
    return &world->content->map.roads.items[world->view.enemies.items[sighting->slot].road];
}

static Point point_of(const World *world, const Sighting *sighting) {
    return road_point(road_of(world, sighting), sighting->distance);
}

void combat_look_around(World *world, Point centre, int32_t radius, bool with_flying) {
    reach_measure(&world->scratch_reach, &world->content->map, centre, radius);
    Lookout lookout = traffic_look(&world->traffic, world->content, &world->view,
                                   &world->scratch_reach, with_flying);
    world->effort += world->traffic.buckets.count + (uint64_t)lookout.examined;
}

// Returns how long it may sleep if it sees nobody.
static int32_t look_from_post(World *world, const Post *post, const AllyKind *kind,
                              Targeting targeting) {
    bool needs_all = targeting != TARGETING_FIRST || kind->attack == ATTACK_PIERCE ||
                     kind->attack == ATTACK_SWEEP;
    Lookout lookout = (needs_all ? traffic_look : traffic_look_ahead)(
        &world->traffic, world->content, &world->view, &post->reach, kind->hits_flying);
    world->effort += (uint64_t)lookout.examined;
    return lookout.quiet_ticks;
}

// Lower is better.
static int64_t rank_of(const World *world, const Sighting *sighting, Targeting targeting,
                       Point from, int32_t remaining) {
    switch (targeting) {
    case TARGETING_LAST:
        return -remaining;
    case TARGETING_STRONGEST:
        return -world->hidden.enemies.items[sighting->slot].health;
    case TARGETING_NEAREST:
        return point_distance_squared(from, point_of(world, sighting));
    default:
        return remaining;
    }
}

Sighting combat_choose(const World *world, Targeting targeting, Point from) {
    Sighting best = {.rank = INT64_MAX};
    int32_t best_remaining = 0;
    ARRAY_EACH (sighting, &world->traffic.sightings) {
        int32_t remaining = road_of(world, sighting)->length - sighting->distance;
        int64_t rank = rank_of(world, sighting, targeting, from, remaining);
        bool wins_tie =
            remaining != best_remaining ? remaining < best_remaining : sighting->slot < best.slot;
        if (rank < best.rank || (rank == best.rank && wins_tie)) {
            best = (Sighting){sighting->slot, sighting->distance, rank};
            best_remaining = remaining;
        }
    }
    return best;
}

// Keeps the sightings that lie within `radius` of the ray from `from` through `through`.
static void keep_in_line(World *world, Point from, Point through, int32_t radius) {
    Sightings *sightings = &world->traffic.sightings;
    int64_t dx = through.x - from.x;
    int64_t dy = through.y - from.y;
    int64_t width = (int64_t)radius * number_square_root(dx * dx + dy * dy);
    size_t kept = 0;
    ARRAY_EACH (sighting, sightings) {
        Point point = point_of(world, sighting);
        int64_t ahead = (point.x - from.x) * dx + (point.y - from.y) * dy;
        int64_t aside = (point.x - from.x) * dy - (point.y - from.y) * dx;
        if (ahead >= 0 && llabs(aside) <= width) {
            sightings->items[kept++] = *sighting;
        }
    }
    sightings->count = kept;
}

// Leaves in the sightings those who are hit: the target, then the nearest to the blow's centre.
static void gather_victims(World *world, const AllyKind *kind, Point from, Sighting target) {
    Sightings *sightings = &world->traffic.sightings;
    if (kind->attack == ATTACK_SINGLE) {
        sightings->items[0] = target;
        sightings->count = 1;
        return;
    }
    Point centre = from;
    if (kind->attack == ATTACK_SPLASH) {
        centre = point_of(world, &target);
        combat_look_around(world, centre, length_of_centi(kind->radius_centi), kind->hits_flying);
    } else if (kind->attack == ATTACK_PIERCE) {
        keep_in_line(world, from, point_of(world, &target), length_of_centi(kind->radius_centi));
    }
    ARRAY_EACH (sighting, sightings) {
        bool is_target = sighting->slot == target.slot;
        sighting->rank = is_target ? -1 : point_distance_squared(centre, point_of(world, sighting));
    }
    sightings_sort(sightings);
    world->effort += 32 * sightings->count;
    if (kind->targets > 0 && sightings->count > (size_t)kind->targets) {
        sightings->count = (size_t)kind->targets;
    }
}

// Drawn from the seed, the tick and the slot, so that chance needs no state of its own.
static bool is_critical(const World *world, int32_t slot, const AllyKind *kind) {
    uint64_t moment = (uint64_t)world->view.tick * ALLIES_MAX + (uint64_t)slot;
    Random seeded = {(uint64_t)world->hidden.match.seed};
    return kind->critical_percent > 0 &&
           random_chance(&(Random){random_next(&seeded) ^ moment}, kind->critical_percent);
}

static void attack(World *world, int32_t slot) {
    const Ally *ally = &world->view.allies.items[slot];
    const AllyKind *kind = &world->content->allies.items[ally->kind];
    Post *post = &world->posts.items[slot];
    int32_t quiet_ticks = look_from_post(world, post, kind, ally->targeting);
    if (world->traffic.sightings.count == 0) {
        post->wake_tick = world->view.tick + 1 + quiet_ticks;
        return;
    }
    Point from = cell_centre(ally->cell);
    Sighting target = combat_choose(world, ally->targeting, from);
    bool critical = is_critical(world, slot, kind);
    changes_add_effect(&world->news,
                       (Effect){critical ? EFFECT_CRITICAL : EFFECT_ATTACK, slot, target.slot});
    int32_t percent = critical ? kind->critical_damage_percent : PERCENT;
    Blow blow = {slot, amount_percent(post->stats.damage, percent), kind->armour_break_percent};
    gather_victims(world, kind, from, target);
    ARRAY_EACH (victim, &world->traffic.sightings) {
        if (enemy_hurt(world, victim->slot, blow)) {
            enemy_afflict(world, victim->slot, slot);
        }
    }
    post->wake_tick = world->view.tick + post->stats.reload_ticks;
    world->hidden.allies.items[slot].ready_tick = post->wake_tick;
}

void combat_step(World *world) {
    allies_man_posts(world);
    for (size_t slot = 0; slot < world->posts.count; slot++) {
        if (world->posts.items[slot].wake_tick <= world->view.tick && !world_is_exhausted(world)) {
            attack(world, (int32_t)slot);
        }
    }
    world->effort += world->posts.count;
}
