// The course of a trial.
#include "tests/faults/trial.h"

#include "common/base/text.h"

enum {
    STORM_MS_MIN = 10 * MS_PER_SECOND,
    STORM_MS_MAX = 60 * MS_PER_SECOND,
    // Long enough for a dead connection to be given up, and a new one made.
    SETTLING_MS = VIEWER_SILENCE_MS_MAX + 5 * MS_PER_SECOND,
    CALM_MS_MAX = 600 * MS_PER_SECOND,
};

// The waits and limits are short, so that they run out within a trial.
static void choose_settings(Trial *trial) {
    static const int32_t SNAPSHOT_RATES[] = {0, 0, 2, 10, 30};
    LobbySettings *settings = &trial->world.settings;
    settings->snapshot_rate = SNAPSHOT_RATES[trial_below(trial, COUNT_OF(SNAPSHOT_RATES))];
    settings->silence_ms = 12 * MS_PER_SECOND;
    settings->lag_ms = 2 * MS_PER_SECOND;
    settings->grace_ms = 15 * MS_PER_SECOND;
    settings->seat_hold_ms = 20 * MS_PER_SECOND;
    settings->sleep_ms = 3 * MS_PER_SECOND;
    if (trial_chance(trial, 30)) {
        settings->journal_bytes_max = 2500;
    }
    TEXT_COPY(settings->password, PASSWORD_MARKER);
}

static bool is_watching(const Actor *actor) {
    return actor->client->viewer.in_room && !actor->client->viewer.leaving;
}

// Nobody acts meanwhile, so nobody leaves.
static void compare_views(Trial *trial) {
    bool *matched = NEW_ARRAY(bool, trial->cast.count);
    for (int32_t ms = 0; ms < SETTLING_MS; ms += VIRTUAL_STEP_MS) {
        virtual_run(&trial->world, VIRTUAL_STEP_MS);
        for (size_t i = 0; i < trial->cast.count; i++) {
            const Actor *actor = trial->cast.items[i];
            matched[i] = is_watching(actor) && (matched[i] || virtual_is_current(actor->client));
        }
    }
    for (size_t i = 0; i < trial->cast.count; i++) {
        const Actor *actor = trial->cast.items[i];
        const Viewer *viewer = &actor->client->viewer;
        if (is_watching(actor) ? !matched[i] : viewer_wants_to_return(viewer)) {
            TRIAL_FAIL(trial, actor->name, "in the calm, its view is not the server's");
        } else if (is_watching(actor) && viewer->pending.count > 0) {
            TRIAL_FAIL(trial, actor->name, "in the calm, a command goes unanswered");
        }
        trial->tallies[TALLY_VIEWS] += matched[i];
    }
    free(matched);
}

static void play_out(Trial *trial) {
    VirtualWorld *world = &trial->world;
    uint64_t end_ms = world->now_ms + CALM_MS_MAX;
    while (cast_act(trial) && world->now_ms < end_ms) {
        virtual_run(world, BEAT_MS);
    }
    const LobbySettings *settings = &world->settings;
    virtual_run(world, (uint64_t)settings->silence_ms + (uint64_t)settings->grace_ms +
                           3 * SWEEP_INTERVAL_MS);
    ARRAY_EACH (game, &world->lobby.games) {
        const Match *match = &game_view(*game)->match;
        TRIAL_FAIL(trial, (*game)->room->id.text, "it never ends: %s of wave %d, pause %d",
                   PHASE_NAMES[match->phase], match->wave, match->pause);
    }
    // A replay that a full disk prevented is made at the next start.
    virtual_stop(world);
    virtual_start(world);
    virtual_run(world, MS_PER_SECOND);
}

void trial_run(uint64_t seed, uint64_t *tallies, Errors *failures) {
    Trial trial = {.stormy = true};
    trial.tallies = tallies;
    trial.failures = failures;
    VirtualWorld *world = &trial.world;
    virtual_init(world, seed);
    world->watch = ledger_watch;
    world->rough = trial_chance(&trial, 80);
    choose_settings(&trial);
    int32_t storm_ms = STORM_MS_MIN + trial_below(&trial, STORM_MS_MAX - STORM_MS_MIN);
    cast_gather(&trial, storm_ms);
    virtual_start(world);
    for (int32_t ms = 0; ms < storm_ms; ms += BEAT_MS) {
        cast_act(&trial);
        virtual_run(world, BEAT_MS);
        storm_blow(&trial);
    }
    storm_end(&trial);
    compare_views(&trial);
    play_out(&trial);
    audit(&trial);
    if (failures->count > 0) {
        fputs(buffer_text(&world->log), stderr);
    }

    virtual_deinit(world);
    ARRAY_EACH (actor, &trial.cast) {
        free(*actor);
    }
    ARRAY_EACH (account, &trial.ledger) {
        ARRAY_FREE(&account->losses);
    }
    ARRAY_FREE(&trial.cast);
    ARRAY_FREE(&trial.ledger);
}
