// Bots say that they are ready, give only lawful commands, and outlast refusals and odd packs.
#include "common/base/random.h"
#include "common/base/text.h"
#include "tests/support/bots.h"

SUITE(bot_turns);

static void seat_players(World *world, const Content *content, int32_t players) {
    world_init(world, content, 1);
    for (int32_t seat = 0; seat < players; seat++) {
        Order join = {.seat = seat, .command.kind = COMMAND_JOIN, .name = {{'A'}}};
        cr_assert_eq(world_order(world, &join), REFUSAL_NONE);
    }
}

static void obey(World *world, int32_t seat, Command command) {
    cr_assert_eq(world_order(world, &(Order){.seat = seat, .command = command}), REFUSAL_NONE);
}

// Returns how many commands it gave before it fell silent.
static int32_t let_act(Bot *bot, World *world, int32_t seat) {
    int32_t count = 0;
    for (Command command; bot_decide(bot, &world->view, &command); count++) {
        cr_assert(command.kind != COMMAND_READY || !world->view.seats[seat].ready);
        obey(world, seat, command);
    }
    return count;
}

Test(bot_turns, each_strategy_gets_ready_once_in_the_lobby_and_once_after_spending) {
    Content *content = content_of_pack((PackPaths){0});
    for (Strategy strategy = 0; strategy < STRATEGY_COUNT; strategy++) {
        World world;
        seat_players(&world, content, 2);
        Bot *bot = bot_create(strategy, content, 1, 7);
        cr_assert_eq(let_act(bot, &world, 1), 1);
        obey(&world, 0, (Command){.kind = COMMAND_READY, .value = true});
        cr_assert_eq(world.view.match.phase, PHASE_BUILD);
        let_act(bot, &world, 1);
        cr_assert(world.view.seats[1].ready);
        cr_assert_eq(world.view.allies.count > 0, strategy != STRATEGY_IDLE);
        bot_destroy(bot);
        world_deinit(&world);
    }
    content_release(content);
}

Test(bot_turns, a_bot_whose_purchases_are_all_refused_gets_ready_and_buys_again_later) {
    Content *content = content_of_pack((PackPaths){0});
    for (Strategy strategy = STRATEGY_NOVICE; strategy < STRATEGY_COUNT; strategy++) {
        World world;
        seat_players(&world, content, 1);
        obey(&world, 0, (Command){.kind = COMMAND_START});
        Bot *bot = bot_create(strategy, content, 0, 7);
        Command command = {.kind = COMMAND_BUILD};
        for (int32_t tries = 0; command.kind != COMMAND_READY; tries++) {
            cr_assert(tries < 10 && bot_decide(bot, &world.view, &command));
        }
        obey(&world, 0, command);
        let_act(bot, &world, 0);
        cr_assert_gt(world.view.allies.count, 0);
        bot_destroy(bot);
        world_deinit(&world);
    }
    content_release(content);
}

Test(bot_turns, four_experts_who_decide_at_the_same_moment_all_get_to_spend) {
    Content *content = content_of_pack((PackPaths){0});
    World world;
    seat_players(&world, content, SEATS_MAX);
    Bot *bots[SEATS_MAX];
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        bots[seat] = bot_create(STRATEGY_EXPERT, content, seat, 3);
    }
    View stale = {0};
    while (world.view.match.wave < 8) {
        cr_assert(!match_is_over(&world.view.match) && world.view.tick < 30000);
        view_copy(&stale, &world.view);
        for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
            Order order = {.seat = seat};
            if (bot_decide(bots[seat], &stale, &order.command)) {
                world_order(&world, &order);
            }
        }
        cr_assert_gt(view_speed(&world.view), 0);
        world_step(&world);
    }
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        cr_assert_lt(world.view.seats[seat].gold, world.view.seats[seat].earned);
        bot_destroy(bots[seat]);
    }
    view_clear(&stale);
    world_deinit(&world);
    content_release(content);
}

static int32_t pick(Random *random, int32_t least, int32_t usual, int32_t most) {
    return (int32_t[]){least, usual, most}[random_below(random, 3)];
}

static char *extreme_units(Random *random) {
    Buffer units = {0};
    buffer_printf(&units, "[rules]\nlives = 1000000000\ngold = %d\n",
                  pick(random, 0, 500, AMOUNT_MAX));
    buffer_printf(&units, "[enemy a]\nhealth = %d\n", pick(random, 1, 50, AMOUNT_MAX));
    buffer_printf(&units, "speed = %s\n", number_format(pick(random, 1, 100, 3000), 2).text);
    buffer_printf(&units, "armour = %d\n", pick(random, 0, 50, 100));
    static const struct {
        const char *key;
        int32_t least, usual, most, decimals;
    } KEYS[] = {
        {"cost", 0, 100, AMOUNT_MAX, 0},   {"damage", 0, 10, 100000000, 0},
        {"reload", 1, 1000, 600000, 3},    {"range", 50, 300, 20000, 2},
        {"targets", 0, 3, 1000, 0},        {"critical_chance", 0, 10, 100, 0},
        {"burn", 1, 5, 100000000, 0},      {"critical_damage", 100, 200, 10000, 0},
        {"burn_time", 1, 1000, 600000, 3}, {"weaken", 1, 20, 1000, 0},
        {"loot", 0, 50, 1000, 0},          {"weaken_time", 1, 1000, 600000, 3},
        {"minions", 1, 2, 16, 0},          {"minion_damage", 1, 10, 100000000, 0},
        {"aura_range", 1, 200, 20000, 2},  {"minion_time", 1, 1000, 600000, 3},
        {"aura_damage", 1, 20, 1000, 0},   {"aura_haste", 0, 20, 1000, 0},
    };
    for (int32_t kind = 0; kind < 2; kind++) {
        Attack attack = (Attack)random_below(random, ATTACK_COUNT);
        buffer_printf(&units, "%s\nattack = %s\n", kind ? "[upgrade c]\nfrom = b" : "[ally b]",
                      ATTACK_NAMES[attack]);
        if (attack == ATTACK_SPLASH || attack == ATTACK_PIERCE) {
            buffer_printf(&units, "radius = %s\n",
                          number_format(pick(random, 1, 100, 2000), 2).text);
        }
        for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
            int32_t value = pick(random, KEYS[i].least, KEYS[i].usual, KEYS[i].most);
            buffer_printf(&units, "%s = %s\n", KEYS[i].key,
                          number_format(value, KEYS[i].decimals).text);
        }
    }
    return buffer_into_text(units);
}

Test(bot_turns, any_numbers_in_a_pack_give_lawful_commands_and_a_started_wave) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = {seed};
        char *units = extreme_units(&random);
        int32_t count = pick(&random, 0, 20, WAVE_ENEMIES_MAX);
        char *waves =
            text_format("a delay\n%d %d", count, pick(&random, 0, 500, WAVE_DELAY_MS_MAX));
        Content *content = content_of_texts(units, waves, seed % 9 ? "22222\n11114\n22222" : "114");
        World world;
        seat_players(&world, content, 1);
        Bot *bot = bot_create(seed % 4 ? STRATEGY_EXPERT : STRATEGY_NOVICE, content, 0, seed);
        let_act(bot, &world, 0);
        cr_assert_eq(world.view.match.wave, 1, "seed %d", (int)seed);
        bot_destroy(bot);
        world_deinit(&world);
        content_release(content);
        free(units);
        free(waves);
    }
}

Test(bot_turns, on_the_largest_map_bots_find_the_few_sites_near_the_road) {
    Buffer map = {0};
    for (int32_t y = 0; y < MAP_SIDE_MAX; y++) {
        for (int32_t x = 0; x < MAP_SIDE_MAX; x++) {
            buffer_printf(&map, "%c", y != 100 || x > 20 ? '2' : x == 20 ? '4' : '1');
        }
        buffer_printf(&map, "\n");
    }
    Content *content = content_of_texts("[rules]\nlives = 1\ngold = 30\n[enemy a]\nhealth = 5\n"
                                        "speed = 1\n[ally b]\ncost = 10\ndamage = 5\nreload = 1\n"
                                        "range = 1.5",
                                        "a delay\n5 1000", buffer_text(&map));
    for (Strategy strategy = STRATEGY_NOVICE; strategy < STRATEGY_COUNT; strategy++) {
        Forecast forecast = forecast_of(content, strategy, 1, 2);
        cr_assert_eq(forecast.victories, 2);
        forecast_deinit(&forecast);
    }
    content_release(content);
    ARRAY_FREE(&map);
}
