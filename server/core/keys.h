// A room's secrets, which are kept apart from its journal so that no replay holds any.
#pragma once

#include "common/wire/message.h"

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

// The invite code that these random bits make.
void invite_make(char invite[INVITE_BYTES], uint64_t random);
// Whether `text` is an invite code, in any case and with or without its #; if so, `invite` gets its
// usual spelling.
bool invite_parse(const char *text, char invite[INVITE_BYTES]);

// In a time that does not depend on where they differ.
bool secret_equal(Bytes a, Bytes b);
bool token_is_blank(const Token *token);

// NO_SEAT if it holds none.
int32_t keys_seat_of(const RoomKeys *keys, const Token *token);
bool keys_has_played(const RoomKeys *keys, const Token *token);
// `token` may be blank.
void keys_give_seat(RoomKeys *keys, int32_t seat, const Token *token);

void keys_encode(const RoomKeys *keys, Buffer *out);
bool keys_decode(RoomKeys *keys, Bytes bytes);
void keys_deinit(RoomKeys *keys);
