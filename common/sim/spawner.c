// The wave spawner.
#include "common/sim/spawner.h"

#include "common/sim/enemies.h"

void spawner_start(World *world, int32_t wave) {
    int32_t slot = ROWS_FREE_SLOT(&world->hidden.spawners, 0);
    Spawner spawner = {
        .present = true,
        .wave = wave,
        .start_tick = world->view.tick + 1,
        .health_permille = view_wave_health_permille(&world->view, world->content, wave),
    };
    ROWS_PUT(&world->hidden.spawners, slot, spawner);
    world->view.match.spawning = true;
    world->effort += (uint64_t)wave;
}

static Arrival next_arrival(const Content *content, const Spawner *spawner, int32_t row) {
    const Wave *wave = &content->waves.rows.items[row];
    const int32_t *counts = waves_counts(&content->waves, row);
    size_t column = 0;
    for (int32_t before = counts[0]; before <= spawner->spawned; before += counts[column]) {
        column++;
    }
    return (Arrival){
        .kind = content->waves.columns.items[column],
        .road = spawner->spawned % (int32_t)content->map.roads.count,
        .wave = spawner->wave,
        .boss = spawner->spawned >= wave->total - wave->bosses,
        .health_permille = spawner->health_permille,
    };
}

// Returns whether the wave has enemies left.
static bool spawn_due(World *world, Spawner *spawner) {
    int32_t row = content_wave_row(world->content, spawner->wave);
    const Wave *wave = &world->content->waves.rows.items[row];
    // Each time is worked out from the wave's start, so that fractions of a tick are never lost.
    while (spawner->spawned < wave->total &&
           ticks_of_ms((int64_t)spawner->spawned * wave->delay_ms) <=
               world->view.tick - spawner->start_tick &&
           enemies_add(world, next_arrival(world->content, spawner, row))) {
        spawner->spawned++;
        world->effort++;
    }
    return spawner->spawned < wave->total;
}

void spawner_step(World *world) {
    bool spawning = false;
    ROWS_EACH (spawner, &world->hidden.spawners) {
        if (spawn_due(world, spawner)) {
            spawning = true;
        } else {
            *spawner = (Spawner){0};
        }
    }
    world->view.match.spawning = spawning;
    world->effort += (uint64_t)world->hidden.spawners.count;
}

void spawner_clear(World *world) {
    world->hidden.spawners.count = 0;
    world->view.match.spawning = false;
}

int32_t world_spawned(const World *world, int32_t wave) {
    ROWS_EACH (spawner, &world->hidden.spawners) {
        if (spawner->wave == wave) {
            return spawner->spawned;
        }
    }
    return world->content->waves.rows.items[content_wave_row(world->content, wave)].total;
}
