// The frames that bring one viewer up to date.
#pragma once

#include "server/core/game.h"

// Its welcome, and the maps that the host may choose.
void briefing_write_welcome(const Game *game, int32_t seat, Buffer *out);
// The content and a full snapshot.
void briefing_write_match(const Game *game, Buffer *out);
