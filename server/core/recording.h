// Gets a game's journal and keys to the store. If the disk fails the match goes on: the bytes wait
// in memory, and the players and the operator are told.
#pragma once

#include "server/core/game.h"

enum {
    // Past this, what waits is dropped, and the replay will have a gap.
    RECORDING_BACKLOG_BYTES_MAX = 4 << 20,
    RECORDING_RETRY_MS = 1000,
};

// Each returns whether everything is stored.
bool recording_store(Game *game);
bool recording_checkpoint(Game *game);
bool recording_finish(Game *game);

// For a game that has just been resumed from the `whole` start of a damaged journal. The store
// keeps that journal as it is, and gets a new one.
void recording_replace_damaged(Game *game, Bytes whole);
// Holds the backlog and the journal to their limits. Not between noting an order and applying it.
void recording_keep_bounds(Game *game);
