// A bot match, stepped as a theatre needs it.
#include "client/scenes/menus/exhibition.h"

enum {
    BOTS = 3,
    OPENING_WAVE = 9,
    OPENING_TICKS = 9 * TICKS_PER_SECOND,
};

void exhibition_open(Exhibition *exhibition, Content *content, int32_t seed) {
    BotMatch *match = &exhibition->match;
    exhibition->content = content;
    MatchTerms terms = {seed, BOTS, content->default_difficulty, .strategy = STRATEGY_NOVICE};
    bot_match_init(match, content, terms, false);
    bot_match_skip_to(match, OPENING_WAVE);
    for (int32_t tick = 0; tick < OPENING_TICKS && bot_match_step(match); tick++) {
    }
    theatre_open(&exhibition->theatre, content, &bot_match_world(match)->view);
    exhibition->tick = exhibition->theatre.tick;
}

bool exhibition_play(Exhibition *exhibition, double seconds) {
    const World *world = bot_match_world(&exhibition->match);
    exhibition->tick += seconds * TICKS_PER_SECOND;
    while (world->view.tick < exhibition->tick) {
        if (!bot_match_step(&exhibition->match)) {
            return false;
        }
        theatre_follow(&exhibition->theatre, &exhibition->match.news);
    }
    return theatre_play(&exhibition->theatre, exhibition->tick, seconds);
}

void exhibition_close(Exhibition *exhibition) {
    if (exhibition->content) {
        theatre_close(&exhibition->theatre);
        bot_match_deinit(&exhibition->match);
        content_release(exhibition->content);
    }
    *exhibition = (Exhibition){0};
}
