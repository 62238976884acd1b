// One world played by bots, a tick at a time. The same content and terms give the same match.
#pragma once

#include "common/bot/bot.h"
#include "common/replay/recorder.h"

enum {
    // A match that nobody can win or lose is left unfinished after twelve hours of play.
    BOT_MATCH_TICKS_MAX = 12 * 3600 * TICKS_PER_SECOND,
};

typedef struct {
    int32_t seed;       // Not negative.
    int32_t players;    // 1 to SEATS_MAX.
    int32_t difficulty; // An index into the content's.
    Strategy strategy;
    bool endless; // Switches it on; otherwise the content decides.
} MatchTerms;

typedef struct {
    Recorder recorder; // Unless `recorded`, only its world is in use.
    bool recorded;
    Bot *bots[SEATS_MAX];
    Feed news; // Of the last step, with the commands before it.
} BotMatch;

// Seats the bots in the lobby. `content` must outlive the match. If it is `recorded`, the journal
// gathers in the recorder.
void bot_match_init(BotMatch *match, const Content *content, MatchTerms terms, bool recorded);
void bot_match_deinit(BotMatch *match);

static inline const World *bot_match_world(const BotMatch *match) {
    return &match->recorder.world;
}

// Lets the bots give their commands, then plays a tick. Fails once the match is over or has lasted
// BOT_MATCH_TICKS_MAX.
bool bot_match_step(BotMatch *match);
// Steps until the bots have started that wave. Fails if the match ends first.
bool bot_match_skip_to(BotMatch *match, int32_t wave);
