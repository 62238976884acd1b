// Bots playing a match, for the title screen to show.
#pragma once

#include "client/model/theatre.h"
#include "common/forecast/bot_match.h"

// All zeros is closed.
typedef struct {
    Content *content;
    BotMatch match;
    Theatre theatre;
    double tick;
} Exhibition;

// Opens in the thick of a battle. It takes over the reference to `content`.
void exhibition_open(Exhibition *exhibition, Content *content, int32_t seed);
// Fails once the match is over.
bool exhibition_play(Exhibition *exhibition, double seconds);
void exhibition_close(Exhibition *exhibition);
