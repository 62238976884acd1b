// A computer player: a view in, commands out. It knows only what a player sees, and works from the
// units' data, so it plays any pack. The same seed and views give the same commands on any machine.
#pragma once

#include "common/view/command.h"

typedef enum {
    STRATEGY_IDLE, // Only ever says that it is ready.
    STRATEGY_NOVICE,
    STRATEGY_EXPERT,
    STRATEGY_COUNT,
} Strategy;

extern const char *const STRATEGY_NAMES[]; // "idle" and so on, then NULL.

typedef struct Bot Bot;

// `content` must outlive the bot. A bot may be made at any point of a match.
Bot *bot_create(Strategy strategy, const Content *content, int32_t seat, uint64_t seed);
// Takes NULL too.
void bot_destroy(Bot *bot);

// The bot's next command, if it has one. Ask again once that is answered, and otherwise whenever
// the view has changed; having nothing to do is cheap. In the lobby and between waves it spends
// what it means to and then says that it is ready. It never pauses, retries or sets the speed.
bool bot_decide(Bot *bot, const View *view, Command *command);
