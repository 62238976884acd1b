// A room's secrets, which are kept apart from its journal so that no replay holds any.
#pragma once

#include "server/core/invite.h"

enum {
    FORMER_PLAYERS_MAX = 64,
    KEYS_BYTES_MAX = 64 * 1024, // Of a file that is read as keys.
};

typedef struct {
    char invite[INVITE_BYTES]; // Empty for a public room.
    uint8_t recoveries;        // Begun and not finished.
    Token seats[SEATS_MAX];
    ARRAY(Token) former; // Of those whose seat went to another; they may still fetch the replay.
} RoomKeys;

// In a time that does not depend on where they differ.
bool secret_equal(Bytes a, Bytes b);
bool token_is_blank(const Token *token);

// NO_SEAT if it holds none.
int32_t room_keys_seat_of(const RoomKeys *keys, const Token *token);
bool room_keys_has_played(const RoomKeys *keys, const Token *token);
// `token` may be blank.
void room_keys_give_seat(RoomKeys *keys, int32_t seat, const Token *token);

void room_keys_encode(const RoomKeys *keys, Buffer *out);
bool room_keys_decode(RoomKeys *keys, Bytes bytes);
void room_keys_deinit(RoomKeys *keys);
