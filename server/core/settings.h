// What an operator may choose about rooms and viewers.
#pragma once

#include "common/wire/request.h"

enum {
    // A send costs the same whatever it holds, so these decide how many rooms a core carries.
    DEFAULT_WRITES_PER_SECOND = 6,
    DEFAULT_WRITES_PER_SPECTATOR_WRITE = 3,
};

typedef struct {
    int32_t max_speed;
    int32_t snapshot_rate; // Writes a second to every viewer; 0 for the two defaults above.
    char password[PASSWORD_BYTES];

    int32_t connections_max;
    int32_t rooms_max;      // In memory.
    int32_t spectators_max; // In one room.
    int32_t address_connections_max;
    int32_t address_rooms_max;
    bool limit_loopback;

    int32_t commands_per_second;
    int32_t chats_per_second;  // And pings.
    int32_t hello_ms;          // From connecting to the hello.
    int32_t silence_ms;        // The longest between frames.
    int32_t lag_ms;            // A viewer that is this far behind gets no snapshots.
    int32_t seat_hold_ms;      // How long a seat waits for its player once the match has begun.
    int32_t grace_ms;          // The same in the lobby, and for an empty room outside play.
    int32_t sleep_ms;          // An empty room then leaves memory.
    int32_t journal_bytes_max; // Past it, what a journal holds becomes a replay of its own.
} LobbySettings;

extern const LobbySettings LOBBY_DEFAULTS;
