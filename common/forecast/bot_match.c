// Seating bots at a world, and passing their commands to it.
#include "common/forecast/bot_match.h"

static void hear_news(BotMatch *match) {
    const World *world = bot_match_world(match);
    feed_add(&match->news, world->view.tick, words_span(&world->news));
}

static bool give(BotMatch *match, const Order *order) {
    Refusal refusal = match->recorded ? recorder_order(&match->recorder, order)
                                      : world_order(&match->recorder.world, order);
    if (refusal == REFUSAL_NONE) {
        hear_news(match);
    }
    return refusal == REFUSAL_NONE;
}

static bool command(BotMatch *match, int32_t seat, Command given) {
    int32_t number = world_last_command(bot_match_world(match), seat) + 1;
    return give(match, &(Order){.seat = seat, .number = number, .command = given});
}

void bot_match_init(BotMatch *match, const Content *content, MatchTerms terms, bool recorded) {
    *match = (BotMatch){.recorded = recorded};
    World world;
    world_init(&world, content, terms.seed);
    if (recorded) {
        recorder_start(&match->recorder, world, &(MatchLabel){.room = "simulation"});
    } else {
        match->recorder.world = world;
    }
    // They join as people do, for the clock stands while nobody has a vote.
    for (int32_t seat = 0; seat < terms.players; seat++) {
        Name name = {{'B', 'o', 't', ' ', '1' + seat}};
        give(match, &(Order){.seat = seat, .command.kind = COMMAND_JOIN, .name = name});
        match->bots[seat] = bot_create(terms.strategy, content, seat, (uint64_t)terms.seed);
    }
    command(match, 0, (Command){.kind = COMMAND_DIFFICULTY, .value = terms.difficulty});
    if (terms.endless) {
        command(match, 0, (Command){.kind = COMMAND_ENDLESS, .value = true});
    }
}

void bot_match_deinit(BotMatch *match) {
    ARRAY_FREE(&match->news.changes);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        bot_destroy(match->bots[seat]);
    }
    if (match->recorded) {
        recorder_deinit(&match->recorder);
    } else {
        world_deinit(&match->recorder.world);
    }
}

// One command each in turn, as they would arrive over a network.
static void take_turns(BotMatch *match) {
    for (bool busy = true; busy;) {
        busy = false;
        for (int32_t seat = 0; seat < SEATS_MAX && match->bots[seat]; seat++) {
            Command decided;
            busy |= bot_decide(match->bots[seat], &bot_match_world(match)->view, &decided) &&
                    command(match, seat, decided);
        }
    }
}

bool bot_match_step(BotMatch *match) {
    match->news.changes.count = 0;
    take_turns(match);
    const View *view = &bot_match_world(match)->view;
    if (view_speed(view) == 0 || view->tick >= BOT_MATCH_TICKS_MAX) {
        return false;
    }
    if (match->recorded) {
        recorder_step(&match->recorder);
    } else {
        world_step(&match->recorder.world);
    }
    hear_news(match);
    return true;
}

bool bot_match_skip_to(BotMatch *match, int32_t wave) {
    const Match *state = &bot_match_world(match)->view.match;
    while (state->wave < wave && bot_match_step(match)) {
    }
    return state->wave >= wave;
}
