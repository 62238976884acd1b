// Playing a forecast's matches on several threads, and adding them up.
#include "common/forecast/forecast.h"

#include <pthread.h>
#include <sched.h>

enum {
    LOOK_EVERY_TICKS = 16,
};

const char *const OUTCOME_NAMES[] = {"victory", "defeat", "unfinished", NULL};

typedef struct {
    Forecast *forecast;
    ForecastWatch *watch;
    _Atomic int32_t next_match;
    pthread_mutex_t totals_lock;
} Batch;

// What the view does not keep about a wave.
typedef struct {
    int64_t gold_unspent;
    int32_t depth_percent;
} WaveNotes;

typedef ARRAY(WaveNotes) MatchNotes;

static int64_t team_gold(const View *view) {
    int64_t gold = 0;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        gold += view->seats[seat].gold;
    }
    return gold;
}

static int32_t depth_percent(const World *world) {
    int32_t deepest = 0;
    ROWS_EACH (enemy, &world->view.enemies) {
        int64_t walked = enemy_distance(enemy, world->view.tick) * PERCENT;
        int32_t length = world->content->map.roads.items[enemy->road].length;
        if (walked > (int64_t)deepest * length) {
            deepest = clamp32(walked / length, 0, PERCENT);
        }
    }
    return deepest;
}

static void take_notes(MatchNotes *notes, const World *world) {
    const View *view = &world->view;
    while (notes->count < (size_t)view->match.wave) {
        ARRAY_PUSH(notes, (WaveNotes){.gold_unspent = team_gold(view)});
    }
    if (notes->count > 0 && view->tick % LOOK_EVERY_TICKS == 0) {
        WaveNotes *last = &notes->items[notes->count - 1];
        last->depth_percent = max32(last->depth_percent, depth_percent(world));
    }
}

static int32_t *count_spawned(const World *world) {
    const Content *content = world->content;
    int32_t *spawned = NEW_ARRAY(int32_t, content->enemies.count);
    for (int32_t wave = 1; wave <= world->view.match.wave; wave++) {
        const int32_t *counts = waves_counts(&content->waves, content_wave_row(content, wave));
        int32_t left = world_spawned(world, wave);
        ARRAY_EACH (kind, &content->waves.columns) {
            int32_t count = min32(*counts++, left);
            spawned[*kind] += count;
            left -= count;
        }
    }
    return spawned;
}

static MatchResult result_of(const World *world) {
    const Match *match = &world->view.match;
    Outcome ending = match->phase == PHASE_VICTORY ? OUTCOME_VICTORY : OUTCOME_DEFEAT;
    return (MatchResult){
        .seed = world_seed(world),
        .outcome = match_is_over(match) ? ending : OUTCOME_UNFINISHED,
        .wave = match->wave,
        .ticks = world->view.tick,
        .lives = match->lives,
        .hash = world_hash(world),
        .spawned = count_spawned(world),
    };
}

static void add_waves(Forecast *forecast, const View *view, const MatchNotes *notes) {
    while (forecast->waves.count < notes->count) {
        ARRAY_PUSH(&forecast->waves, (WaveTotals){0});
    }
    for (size_t i = 0; i < notes->count; i++) {
        const WaveRecord *record = &view->waves.items[i];
        WaveTotals *totals = &forecast->waves.items[i];
        totals->reached++;
        totals->defeats += i + 1 == notes->count && view->match.phase == PHASE_DEFEAT;
        totals->lives_lost += record->lives_lost;
        totals->gold_earned += record->gold;
        totals->gold_unspent += notes->items[i].gold_unspent;
        totals->depth_percent += record->leaks > 0 ? PERCENT : notes->items[i].depth_percent;
    }
}

static void add_ally(AllyTotals *totals, const Ally *ally, const AllyKind *kind) {
    totals->bought++;
    totals->gold += kind->total_cost;
    totals->damage += ally->damage;
    totals->kills += ally->kills;
}

static void add_allies(Forecast *forecast, const View *view) {
    const AllyKind *kinds = forecast->content->allies.items;
    bool counted[ALLY_KINDS_MAX] = {0};
    ROWS_EACH (ally, &view->allies) {
        add_ally(&forecast->all_allies, ally, &kinds[ally->kind]);
        for (int32_t kind = ally->kind; kind != NO_KIND; kind = kinds[kind].parent) {
            add_ally(&forecast->allies[kind], ally, &kinds[ally->kind]);
            forecast->allies[kind].victories +=
                view->match.phase == PHASE_VICTORY && !counted[kind];
            counted[kind] = true;
        }
    }
}

static void play(Batch *batch, int32_t index) {
    Forecast *forecast = batch->forecast;
    MatchTerms terms = forecast->terms;
    terms.seed = (int32_t)(((int64_t)terms.seed + index) & INT32_MAX);
    BotMatch match;
    bot_match_init(&match, forecast->content, terms, false);
    const World *world = bot_match_world(&match);
    MatchNotes notes = {0};
    for (bool playing = true; playing && !batch->watch->cancelled;) {
        playing = bot_match_step(&match);
        take_notes(&notes, world);
    }
    forecast->matches[index] = result_of(world);

    pthread_mutex_lock(&batch->totals_lock);
    forecast->starting_lives = view_starting_lives(&world->view, forecast->content);
    forecast->victories += world->view.match.phase == PHASE_VICTORY;
    add_waves(forecast, &world->view, &notes);
    add_allies(forecast, &world->view);
    pthread_mutex_unlock(&batch->totals_lock);

    ARRAY_FREE(&notes);
    bot_match_deinit(&match);
}

static bool play_next(Batch *batch) {
    int32_t index = batch->next_match++;
    if (index >= batch->forecast->match_count || batch->watch->cancelled) {
        return false;
    }
    play(batch, index);
    batch->watch->finished++;
    return true;
}

static void *help(void *batch) {
    while (play_next(batch)) {
    }
    return NULL;
}

static int32_t core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

bool forecast_run(Forecast *forecast, const Content *content, ForecastRequest request,
                  ForecastWatch *watch) {
    *forecast = (Forecast){
        .content = content,
        .terms = request.terms,
        .match_count = request.matches,
        .matches = NEW_ARRAY(MatchResult, (size_t)request.matches),
        .allies = NEW_ARRAY(AllyTotals, content->allies.count),
    };
    ForecastWatch unwatched = {0};
    Batch batch = {forecast, watch ? watch : &unwatched, 0, PTHREAD_MUTEX_INITIALIZER};

    // This thread plays too, so a helper that cannot be started only costs time.
    int32_t threads = min32(request.threads > 0 ? request.threads : core_count(), request.matches);
    ARRAY(pthread_t) helpers = {0};
    for (int32_t i = 1; i < threads; i++) {
        pthread_t helper;
        if (pthread_create(&helper, NULL, help, &batch) == 0) {
            ARRAY_PUSH(&helpers, helper);
        }
    }
    while (play_next(&batch)) {
        if (batch.watch->on_progress) {
            batch.watch->on_progress(batch.watch);
        }
    }
    ARRAY_EACH (helper, &helpers) {
        pthread_join(*helper, NULL);
    }
    ARRAY_FREE(&helpers);
    pthread_mutex_destroy(&batch.totals_lock);

    if (batch.watch->cancelled) {
        forecast_deinit(forecast);
        return false;
    }
    return true;
}

void forecast_deinit(Forecast *forecast) {
    for (int32_t i = 0; i < forecast->match_count; i++) {
        free(forecast->matches[i].spawned);
    }
    free(forecast->matches);
    free(forecast->allies);
    ARRAY_FREE(&forecast->waves);
    *forecast = (Forecast){0};
}
