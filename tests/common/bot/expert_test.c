// The expert answers what is coming, from the units' numbers alone.
#include "common/base/text.h"
#include "tests/support/bots.h"

SUITE(expert);

#define ENEMIES                                              \
    "[enemy walker]\nhealth = 300\nspeed = 1\n"              \
    "[enemy flyer]\nhealth = 300\nspeed = 1\nflying = yes\n" \
    "[enemy plated]\nhealth = 300\nspeed = 1\narmour = 90\n" \
    "[enemy tiny]\nhealth = 10\nspeed = 1\n"
#define ALLY(id) "[ally " id "]\ncost = 100\nreload = 1\nrange = 2\n"
#define LANE "222222222\n111111114\n222222222"
#define BLADE ALLY("blade") "damage = 40\nhits_flying = no\n"
#define ROSTER                                                                               \
    BLADE ALLY("bow") "damage = 15\n" ALLY("pick") "damage = 10\narmour_break = 100\n" ALLY( \
        "bomb") "damage = 5\nattack = splash\nradius = 1\n"

typedef struct {
    Content *content;
    BotMatch match;
    const Allies *allies;
} Opening;

// Plays until the first wave has started.
static void open_with(Opening *opening, int32_t gold, const char *allies, const char *waves,
                      const char *map) {
    char *units = text_format("[rules]\nlives = 9\ngold = %d\nboss_health = 5000\n" ENEMIES "%s",
                              gold, allies);
    opening->content = content_of_texts(units, waves, map);
    free(units);
    MatchTerms terms = {.players = 1, .strategy = STRATEGY_EXPERT};
    bot_match_init(&opening->match, opening->content, terms, false);
    cr_assert(bot_match_skip_to(&opening->match, 1));
    opening->allies = &bot_match_world(&opening->match)->view.allies;
}

static void close_opening(Opening *opening) {
    bot_match_deinit(&opening->match);
    content_release(opening->content);
}

static int32_t count_of(const Opening *opening, const char *id) {
    int32_t count = 0;
    ROWS_EACH (ally, opening->allies) {
        count += ally->kind == content_find_ally(opening->content, id);
    }
    return count;
}

Test(expert, it_hires_the_answer_to_the_coming_wave) {
    static const struct {
        const char *waves;
        const char *answer;
    } CASES[] = {
        {"walker delay\n5 3000", "blade"},      {"flyer delay\n5 3000", "bow"},
        {"plated delay\n5 3000", "pick"},       {"tiny delay\n200 50", "bomb"},
        {"tiny bosses delay\n1 1 50", "blade"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Opening opening;
        open_with(&opening, 100, ROSTER, CASES[i].waves, LANE);
        cr_expect_eq(count_of(&opening, CASES[i].answer), 1, "%s", CASES[i].waves);
        close_opening(&opening);
    }
}

Test(expert, once_the_next_wave_is_safe_it_prepares_for_a_later_one) {
    Opening opening;
    open_with(&opening, 200, ROSTER, "tiny flyer delay\n1 0 3000\n1 0 3000\n0 5 3000", LANE);
    cr_assert_gt(count_of(&opening, "bow"), 0);
    close_opening(&opening);
}

Test(expert, it_builds_inside_the_bend) {
    Opening opening;
    open_with(&opening, 100, BLADE, "walker delay\n5 3000",
              "2222222\n1111112\n0000212\n4111112\n2222222");
    cr_assert(opening.allies->items[0].cell.x == 4 && opening.allies->items[0].cell.y == 2);
    close_opening(&opening);
}

Test(expert, it_guards_both_roads_though_one_has_the_better_sites) {
    Opening opening;
    open_with(&opening, 200, BLADE, "walker delay\n10 3000",
              "022220000000002\n111111144333333\n022220000000000");
    cr_assert_eq(opening.allies->count, 2);
    cr_assert_neq(opening.allies->items[0].cell.x < 7, opening.allies->items[1].cell.x < 7);
    close_opening(&opening);
}

Test(expert, it_specialises_for_power_alone_and_takes_one_aura_in_a_crowd) {
    const char *allies = BLADE "[upgrade power]\nfrom = blade\ncost = 100\ndamage = 60\n"
                               "[upgrade banner]\nfrom = blade\ncost = 100\naura_range = 9\n"
                               "aura_damage = 50\n";
    Opening opening;
    open_with(&opening, 200, allies, "walker delay\n5 3000", "0020000\n1111114");
    cr_assert_eq(count_of(&opening, "power"), 1);
    close_opening(&opening);
    open_with(&opening, 800, allies, "walker delay\n5 3000", "0022200\n1111114\n0022200");
    cr_assert_eq(count_of(&opening, "banner"), 1);
    close_opening(&opening);
}

Test(expert, bots_use_an_ally_and_meet_an_enemy_that_a_pack_adds_in_text) {
    Content *content = content_of_pack((PackPaths){.folder = "tests/packs/extra"});
    for (Strategy strategy = STRATEGY_NOVICE; strategy < STRATEGY_COUNT; strategy++) {
        Forecast forecast = forecast_of(content, strategy, 1, 20);
        cr_assert_gt(forecast.allies[content_find_ally(content, "falconer")].kills, 0);
        cr_assert_gt(forecast.matches[0].spawned[content_find_enemy(content, "bat")], 0);
        forecast_deinit(&forecast);
    }
    content_release(content);
}

Test(expert, on_the_shipped_pack_it_outlasts_the_novice_who_outlasts_the_idle) {
    Content *content = content_of_pack((PackPaths){0});
    int32_t waves[STRATEGY_COUNT];
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        Forecast forecast = forecast_of(content, strategy, 2, 3);
        waves[strategy] = forecast_median_wave(&forecast);
        forecast_deinit(&forecast);
    }
    cr_assert_leq(waves[STRATEGY_IDLE], 6);
    cr_assert_gt(waves[STRATEGY_NOVICE], 10);
    cr_assert_gt(waves[STRATEGY_EXPERT], waves[STRATEGY_NOVICE]);
    content_release(content);
}
