// A world as tables: saving, restoring and releasing it.
#include "common/sim/world.h"

static const MatchState MATCH_STATE_MAXIMA = {.seed = INT32_MAX, .build_tick = TICKS_MAX};
static const Ledger LEDGER_MAXIMA = {INT32_MAX, INT32_MAX, WAVES_MAX};
static const SeatState SEAT_STATE_MAXIMA = {INT32_MAX, true, true};
static const AllyState ALLY_STATE_MAXIMA = {.ready_tick = TICK_DEADLINE_MAX, .damage = INT32_MAX};

static const EnemyState ENEMY_STATE_MAXIMA = {
    .health = INT32_MAX,
    .full_health = INT32_MAX,
    .wave = WAVES_MAX,
    .slow = {PERCENT, TICK_DEADLINE_MAX},
    .weakness = {AMOUNT_MAX, TICK_DEADLINE_MAX},
    .burn = {AMOUNT_MAX, TICK_DEADLINE_MAX},
    .burn_tick = TICK_DEADLINE_MAX,
    .burner = ALLIES_MAX,
};

static const MinionState MINION_STATE_MAXIMA = {
    .ready_tick = TICK_DEADLINE_MAX,
    .until_tick = TICK_DEADLINE_MAX,
};

static const Spawner SPAWNER_MAXIMA = {
    .wave = WAVES_MAX,
    .start_tick = TICK_DEADLINE_MAX,
    .spawned = WAVE_ENEMIES_MAX,
    .health_permille = INT32_MAX,
};

static const TableShape SHAPES[] = {
    {SHAPE_OF(Hidden, match, MATCH_STATE_MAXIMA, 1), .fixed = true},
    {SHAPE_OF(Hidden, ledger, LEDGER_MAXIMA, 1), .fixed = true},
    {SHAPE_OF(Hidden, seats, SEAT_STATE_MAXIMA, SEATS_MAX), .fixed = true},
    {SHAPE_OF(Hidden, allies, ALLY_STATE_MAXIMA, ALLIES_MAX)},
    {SHAPE_OF(Hidden, enemies, ENEMY_STATE_MAXIMA, ENEMIES_MAX)},
    {SHAPE_OF(Hidden, minions, MINION_STATE_MAXIMA, MINIONS_MAX)},
    {SHAPE_OF(Hidden, spawners, SPAWNER_MAXIMA, WAVES_MAX)},
    {SHAPE_OF(Hidden, retry.match, MATCH_MAXIMA, 1), .fixed = true},
    {SHAPE_OF(Hidden, retry.ledger, LEDGER_MAXIMA, 1), .fixed = true},
    {SHAPE_OF(Hidden, retry.seats, SEAT_MAXIMA, SEATS_MAX), .fixed = true},
    {SHAPE_OF(Hidden, retry.allies, ALLY_MAXIMA, ALLIES_MAX)},
};

void world_deinit(World *world) {
    view_clear(&world->view);
    tables_clear(TABLES_OF(&world->hidden, SHAPES));
    traffic_deinit(&world->traffic);
    ARRAY_EACH (post, &world->posts) {
        ARRAY_FREE(&post->reach);
    }
    ARRAY_FREE(&world->posts);
    ARRAY_FREE(&world->raisers);
    ARRAY_FREE(&world->scratch_reach);
    ARRAY_FREE(&world->news);
    edits_deinit(&world->edits);
}

Checkpoint world_describe(const World *world, Words *words) {
    ARRAY_PUSH(words, 0);
    view_describe(&world->view, words);
    size_t middle = words->count;
    ARRAY_PUSH(words, 0);
    tables_describe(TABLES_OF(&world->hidden, SHAPES), world->view.tick, words);
    Checkpoint parts = {{words->items + 1, middle - 1},
                        {words->items + middle + 1, words->count - middle - 1}};
    words->items[0] = (int32_t)parts.view.count;
    words->items[middle] = (int32_t)parts.hidden.count;
    return parts;
}

static bool restore_hidden(World *world, WordSpan changes) {
    while (changes.count > 0) {
        Change change;
        if (!changes_next(&changes, &change) || change.kind != CHANGE_ROW ||
            !tables_apply(TABLES_OF(&world->hidden, SHAPES), world->content, 0, &change)) {
            return false;
        }
    }
    return true;
}

static bool is_started_wave(const World *world, int32_t wave) {
    return ROWS_HAS(&world->view.waves, wave - 1);
}

static bool enemies_make_sense(const World *world) {
    ROWS_EACH (enemy, &world->view.enemies) {
        int32_t slot = ROWS_SLOT(&world->view.enemies, enemy);
        if (!ROWS_HAS(&world->hidden.enemies, slot)) {
            return false;
        }
        const EnemyState *state = &world->hidden.enemies.items[slot];
        if (state->health == 0 || state->health > state->full_health ||
            !is_started_wave(world, state->wave) || enemy->start_tick > world->view.tick ||
            (state->burner && !ROWS_HAS(&world->view.allies, state->burner - 1))) {
            return false;
        }
    }
    return true;
}

// Each value is already in range. This checks what one row says of another.
static bool makes_sense(const World *world) {
    const View *view = &world->view;
    bool ok = enemies_make_sense(world);
    ROWS_EACH (ally, &view->allies) {
        ok &= ROWS_HAS(&world->hidden.allies, ROWS_SLOT(&view->allies, ally));
    }
    ROWS_EACH (minion, &view->minions) {
        ok &= ROWS_HAS(&world->hidden.minions, ROWS_SLOT(&view->minions, minion)) &&
              ROWS_HAS(&view->allies, minion->ally);
    }
    ROWS_EACH (spawner, &world->hidden.spawners) {
        ok &= is_started_wave(world, spawner->wave);
    }
    for (int32_t wave = 1; wave <= view->match.wave; wave++) {
        ok &= is_started_wave(world, wave);
    }
    return ok && view->waves.count == view->match.wave &&
           world->hidden.retry.match.wave <= view->match.wave;
}

bool world_restore(World *world, const Content *content, Checkpoint checkpoint) {
    *world = (World){.content = content, .effort_max = UINT64_MAX, .posts_stale = true};
    if (!view_apply(&world->view, content, checkpoint.view) ||
        !restore_hidden(world, checkpoint.hidden) || !makes_sense(world)) {
        world_deinit(world);
        return false;
    }
    traffic_init(&world->traffic, content, &world->view);
    return true;
}

// Hashing and comparing a row, in the units of the world's effort.
enum {
    EFFORT_PER_ROW = 16
};

void world_charge_for_rows(World *world) {
    const View *view = &world->view;
    int32_t rows = view->enemies.count + view->allies.count + view->minions.count +
                   view->waves.count + world->hidden.retry.allies.count +
                   world->hidden.enemies.count + world->hidden.spawners.count;
    world->effort += EFFORT_PER_ROW * ((uint64_t)rows + world->traffic.buckets.count);
}
