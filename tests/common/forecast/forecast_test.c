// A forecast adds up what happened, the same way on any number of threads, and always ends.
#include "tests/support/bots.h"

SUITE(forecast);

#define UNITS(rules, ally)                                                                         \
    "[rules]\nlives = 10\ngold = 25\n" rules "\n[enemy rat]\nhealth = 10\nspeed = 2\nbounty = 1\n" \
    "[enemy bird]\nhealth = 10\nspeed = 2\nflying = yes\n"                                         \
    "[ally cat]\ncost = 20\nreload = 0.1\nrange = 9\nhits_flying = no\n" ally
#define ONE_SITE "00200\n11114"

Test(forecast, the_totals_are_those_of_the_matches) {
    Content *content =
        content_of_texts(UNITS("wave_reward = 7", "damage = 10"),
                         "rat bird delay\n3 0 500\n2 4 500\n1 4 500\n0 50 3000", ONE_SITE);
    Forecast forecast = forecast_of(content, STRATEGY_EXPERT, 1, 5);
    cr_assert(forecast.victories == 0 && forecast_median_wave(&forecast) == 4);
    const MatchResult *last = &forecast.matches[4];
    cr_assert(last->seed == 5 && last->outcome == OUTCOME_DEFEAT && last->wave == 4);
    cr_assert_arr_eq(last->spawned, ((int32_t[]){6, 10}), 2 * sizeof(int32_t));

    const WaveTotals *waves = forecast.waves.items;
    cr_assert(wave_mean(waves, waves->gold_earned) == 10 && waves->lives_lost == 0);
    cr_assert(wave_mean(waves, waves->gold_unspent) == 5 && waves->defeats == 0);
    cr_assert_lt(wave_mean(waves, waves->depth_percent), 50);
    cr_assert(waves[1].lives_lost == 20 && waves[1].depth_percent == 500 && waves[3].defeats == 5);
    cr_assert(forecast.allies[0].kills == 30 && forecast.allies[0].damage == 300);
    cr_assert(forecast.allies[0].gold == 100 && forecast_value(&forecast, 0) == 1);
    for (int32_t wave = 0; wave <= 5; wave++) {
        cr_assert_eq(forecast_jumps_at(&forecast, wave), wave == 2, "wave %d", wave);
    }
    forecast_deinit(&forecast);
    content_release(content);
}

Test(forecast, seeds_change_the_matches_and_threads_do_not) {
    Content *content = content_of_pack((PackPaths){.folder = "tests/packs/extra"});
    Forecast runs[2];
    for (int32_t i = 0; i < 2; i++) {
        MatchTerms terms = {.seed = INT32_MAX - 3, .players = 3, .strategy = STRATEGY_EXPERT};
        cr_assert(forecast_run(&runs[i], content, (ForecastRequest){terms, 12, 1 + 4 * i}, NULL));
    }
    bool lengths_vary = false;
    for (int32_t i = 0; i < 12; i++) {
        cr_assert_eq(runs[0].matches[i].hash, runs[1].matches[i].hash);
        lengths_vary |= runs[0].matches[i].ticks != runs[0].matches[0].ticks;
    }
    cr_assert(lengths_vary && runs[0].matches[4].seed == 0);
    cr_assert_arr_eq(runs[0].waves.items, runs[1].waves.items, 8 * sizeof(WaveTotals));
    cr_assert_eq(runs[0].all_allies.damage, runs[1].all_allies.damage);
    forecast_deinit(&runs[0]);
    forecast_deinit(&runs[1]);
    content_release(content);
}

static void cancel(ForecastWatch *watch) {
    watch->cancelled = true;
}

Test(forecast, a_cancelled_forecast_stops_and_is_empty) {
    Content *content = content_of_pack((PackPaths){.folder = "tests/packs/extra"});
    ForecastWatch watch = {.on_progress = cancel};
    Forecast forecast;
    ForecastRequest request = {{.players = 1, .strategy = STRATEGY_EXPERT}, 100000, 2};
    cr_assert_not(forecast_run(&forecast, content, request, &watch));
    cr_assert(watch.finished > 0 && watch.finished < request.matches && forecast.match_count == 0);
    content_release(content);
}

Test(forecast, a_match_that_cannot_end_is_left_unfinished) {
    static const char *const STALEMATES[] = {
        UNITS("", "damage = 0\nslow = 100\nslow_time = 600"),
        UNITS("endless = yes", "damage = 10"),
    };
    for (size_t i = 0; i < COUNT_OF(STALEMATES); i++) {
        Content *content = content_of_texts(STALEMATES[i], "rat delay\n2 60000", ONE_SITE);
        Forecast forecast = forecast_of(content, STRATEGY_NOVICE, 1, 1);
        cr_assert_eq(forecast.matches[0].outcome, OUTCOME_UNFINISHED);
        cr_assert_eq(forecast.matches[0].ticks, BOT_MATCH_TICKS_MAX);
        forecast_deinit(&forecast);
        content_release(content);
    }
}

Test(forecast, a_bot_match_skips_to_a_wave_unless_it_ends_first) {
    Content *content =
        content_of_texts(UNITS("", "damage = 10"), "rat delay\n1 0\n2 0\n3 0", ONE_SITE);
    BotMatch match;
    bot_match_init(&match, content, (MatchTerms){.players = 1, .strategy = STRATEGY_NOVICE}, false);
    const Match *state = &bot_match_world(&match)->view.match;
    cr_assert(bot_match_skip_to(&match, 2) && state->wave == 2 && state->phase == PHASE_BATTLE);
    cr_assert(!bot_match_skip_to(&match, 4) && state->phase == PHASE_VICTORY);
    bot_match_deinit(&match);
    content_release(content);
}
