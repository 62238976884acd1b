// A room that is awake: its match, its clock and its viewers.
#pragma once

#include "common/bot/bot.h"
#include "common/replay/recorder.h"
#include "server/core/room.h"

enum {
    NO_LANE = -1,
    // After a longer stall the match has lost time, as racing to regain it would ruin the wave.
    CATCH_UP_TICKS_MAX = TICKS_PER_SECOND + TICKS_PER_SECOND / 2,
    BARRED_MAX = 64,
};

typedef struct {
    Peer *peer;
    Bot *bot;
    uint64_t seen_ms;   // When its player was last there.
    Allowance commands; // The seat's, so that reconnecting does not renew them.
    Allowance steady_commands;
    Cursor cursor;
    bool cursor_moved;
} Chair;

// See recording.h.
typedef struct {
    Journal *journal;
    size_t stored_bytes;
    bool keys_stored;
    bool failing;
    bool finished;
    uint64_t retry_ms;
} Recording;

// See audience.h.
typedef struct {
    Feed feed;       // Changes that are not yet in a frame.
    Buffer frames;   // From the first that some viewer has not been given.
    uint64_t offset; // Of those frames, within all that there have been.
    uint64_t turns;
    uint64_t checksum_ms;
    bool checksum_stale;
} Broadcast;

// Someone whom the host has removed.
typedef struct {
    Token token;
    OriginName origin;
} Barred;

struct Game {
    Room *room;
    Lobby *lobby;
    uint64_t clock_tick; // Thirtieths of a second on the server's clock that have been played.
    Broadcast broadcast;
    Recording recording;
    Chair chairs[SEATS_MAX];
    ARRAY(Peer *) spectators;
    uint64_t attended_ms;      // When a player was last there.
    uint64_t waiting_since_ms; // If not 0: see world_is_waiting.
    int32_t lane;              // NO_LANE while it has no viewers.
    size_t lobby_index;
    Content *content;
    Recorder recorder;
    ARRAY(Barred) barred;
};

// The caller starts its recorder next. It retains `content`, and takes over `journal`.
Game *game_create(Room *room, Content *content, Journal *journal);
// It has no viewers by now.
void game_destroy(Game *game, JournalFate fate);

static inline const View *game_view(const Game *game) {
    return &game->recorder.world.view;
}

// Plays the ticks that the clock says are due.
void game_catch_up(Game *game);
// Checks an order, stores it, and only then applies it. Catch up first.
Refusal game_order(Game *game, const Order *order);
// Its regular turn: catches up, lets the bots play, and writes to the viewers.
void game_take_turn(Game *game);

// In the lobby phase: starts the match and its journal afresh, with the same seats.
void game_change_map(Game *game, Content *content);
