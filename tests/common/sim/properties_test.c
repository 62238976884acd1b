// What holds at every turn of any match, under seeded random orders.
#include "common/sim/combat.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"
#include "tests/support/views.h"

SUITE(properties);

enum {
    SEEDS = 9,
    TURNS = 2500,
};

typedef struct {
    int32_t seed;
    Random random;
    Recorder recorder;
    View viewer;
    int32_t checks; // So that a property is known to have been put to the test.
} Experiment;

#define ASSERT_HOLDS(trial, condition)                                        \
    do {                                                                      \
        if (!(condition)) {                                                   \
            cr_assert_fail("%s: seed %d, tick %d", #condition, (trial)->seed, \
                           (trial)->recorder.world.view.tick);                \
        }                                                                     \
    } while (0)

static void run_trials(void (*take_turn)(Experiment *trial)) {
    int32_t checks = 0;
    for (int32_t seed = 0; seed < SEEDS; seed++) {
        Content *content = mix_content((Mix)(seed % MIX_COUNT));
        Experiment trial = {.seed = seed, .random = {(uint64_t)seed}};
        monkey_start(&trial.recorder, content, seed);
        view_copy(&trial.viewer, &trial.recorder.world.view);
        for (int turn = 0; turn < TURNS; turn++) {
            take_turn(&trial);
        }
        checks += trial.checks;
        view_clear(&trial.viewer);
        recorder_deinit(&trial.recorder);
        content_release(content);
    }
    cr_assert_gt(checks, 1000);
}

static void follow_diffs(Experiment *trial) {
    const World *world = &trial->recorder.world;
    trial->recorder.world.news.count = 0;
    monkey_turn(&trial->random, &trial->recorder);
    trial->viewer.tick = world->view.tick;
    ASSERT_HOLDS(
        trial, view_apply(&trial->viewer, world->content, words_span(&trial->recorder.world.news)));
    ASSERT_HOLDS(trial, view_equal(&trial->viewer, &world->view));
    trial->checks += trial->recorder.world.news.count > 0;
}

Test(properties, applying_each_diff_reproduces_the_view) {
    run_trials(follow_diffs);
}

static void try_an_order(Experiment *trial) {
    World *world = &trial->recorder.world;
    Order order = monkey_order(&trial->random, world);
    if (world_check(world, &order) != REFUSAL_NONE) {
        Hash before = world_hash(world);
        ASSERT_HOLDS(trial, world_order(world, &order) != REFUSAL_NONE);
        ASSERT_HOLDS(trial, world_hash(world) == before);
        trial->checks++;
    }
    monkey_turn(&trial->random, &trial->recorder);
}

Test(properties, a_refused_order_changes_nothing) {
    run_trials(try_an_order);
}

// A restored world has fresh indexes and no ally asleep, so this also shows that those change
// nothing.
static void play_on_from_a_checkpoint(Experiment *trial) {
    const World *world = &trial->recorder.world;
    Words words = {0};
    World restored;
    ASSERT_HOLDS(trial, world_restore(&restored, world->content, world_describe(world, &words)));
    Recorder twin;
    recorder_resume(&twin, restored);
    for (int32_t turns = random_chance(&trial->random, 1) ? 100 : 1; turns > 0; turns--) {
        Random same = trial->random;
        monkey_turn(&same, &twin);
        monkey_turn(&trial->random, &trial->recorder);
    }
    ASSERT_HOLDS(trial, world_hash(&twin.world) == world_hash(world));
    trial->checks += view_has_enemies(&world->view);
    recorder_deinit(&twin);
    ARRAY_FREE(&words);
}

Test(properties, a_world_restored_at_any_tick_plays_on_identically) {
    run_trials(play_on_from_a_checkpoint);
}

static void look_both_ways(Experiment *trial) {
    monkey_turn(&trial->random, &trial->recorder);
    World *world = &trial->recorder.world;
    const Content *content = world->content;
    Point centre = {.x = random_below(&trial->random, content->map.width * CELL)};
    centre.y = random_below(&trial->random, content->map.height * CELL);
    int32_t radius = random_below(&trial->random, 4 * CELL);
    bool with_flying = random_chance(&trial->random, 50);
    Reach reach = {0};
    reach_measure(&reach, &content->map, centre, radius);
    traffic_look(&world->traffic, content, &world->view, &reach, with_flying);
    ARRAY_FREE(&reach);

    size_t expected = 0;
    ROWS_EACH (enemy, &world->view.enemies) {
        Point point = enemy_point(content, enemy, world->view.tick);
        bool in_sight = enemy_distance(enemy, world->view.tick) > 0 &&
                        point_distance_squared(centre, point) <= (int64_t)radius * radius &&
                        (with_flying || !content->enemies.items[enemy->kind].flying);
        int sightings = 0;
        ARRAY_EACH (sighting, &world->traffic.sightings) {
            sightings += sighting->slot == ROWS_SLOT(&world->view.enemies, enemy);
        }
        ASSERT_HOLDS(trial, sightings == in_sight);
        expected += in_sight;
    }
    ASSERT_HOLDS(trial, world->traffic.sightings.count == expected);
    trial->checks += expected > 0;
}

static Sighting first_choice(World *world) {
    return world->traffic.sightings.count > 0 ? combat_choose(world, TARGETING_FIRST, (Point){0})
                                              : (Sighting){.slot = NO_SLOT};
}

static void look_ahead_and_at_all(Experiment *trial) {
    monkey_turn(&trial->random, &trial->recorder);
    World *world = &trial->recorder.world;
    const Content *content = world->content;
    Point centre = {.x = random_below(&trial->random, content->map.width * CELL)};
    centre.y = random_below(&trial->random, content->map.height * CELL);
    bool with_flying = random_chance(&trial->random, 50);
    Reach reach = {0};
    reach_measure(&reach, &content->map, centre, random_below(&trial->random, 8 * CELL));
    traffic_look_ahead(&world->traffic, content, &world->view, &reach, with_flying);
    Sighting chosen = first_choice(world);

    Sightings *all = &world->traffic.sightings;
    all->count = 0;
    ROWS_EACH (enemy, &world->view.enemies) {
        int32_t distance = (int32_t)enemy_distance(enemy, world->view.tick);
        ARRAY_EACH (stretch, &reach) {
            if (stretch->road == enemy->road && distance >= max32(1, stretch->from) &&
                distance <= stretch->to &&
                (with_flying || !content->enemies.items[enemy->kind].flying)) {
                ARRAY_PUSH(all, (Sighting){ROWS_SLOT(&world->view.enemies, enemy), distance, 0});
            }
        }
    }
    ARRAY_FREE(&reach);
    ASSERT_HOLDS(trial, chosen.slot == first_choice(world).slot);
    trial->checks += all->count > 1;
}

Test(properties, looking_ahead_finds_the_target_that_looking_at_every_enemy_does) {
    run_trials(look_ahead_and_at_all);
}

Test(properties, the_traffic_index_agrees_with_looking_at_every_enemy) {
    run_trials(look_both_ways);
}

Test(properties, the_enemies_that_are_due_are_those_that_a_list_of_ticks_names) {
    enum {
        SLOTS = 5 * SLOTS_PER_BLOCK + 3
    };
    Content *content = frozen_content("");
    Traffic traffic;
    traffic_init(&traffic, content, &(View){0});
    int32_t due[SLOTS];
    for (int32_t slot = 0; slot < SLOTS; slot++) {
        traffic_add(&traffic, slot, 0);
        due[slot] = INT32_MAX;
    }
    Random random = {1};
    size_t taken = 0;
    for (int32_t tick = 0; tick < TURNS; tick++) {
        int32_t changed = random_below(&random, SLOTS);
        traffic_set_due(&traffic, changed, due[changed] = tick + random_below(&random, 200));
        traffic_take_due(&traffic, tick);
        size_t found = 0;
        for (int32_t slot = 0; slot < SLOTS; slot++) {
            if (due[slot] <= tick) {
                due[slot] = INT32_MAX;
                cr_assert(found < traffic.due_slots.count &&
                              traffic.due_slots.items[found++] == slot,
                          "slot %d at tick %d", slot, tick);
            }
        }
        if (found != traffic.due_slots.count) {
            cr_assert_fail("too many are due at tick %d", tick);
        }
        taken += found;
    }
    cr_assert_gt(taken, 1000);
    traffic_deinit(&traffic);
    content_release(content);
}
