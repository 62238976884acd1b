// Seats' tokens, and the file that keeps a room's secrets.
#include "server/core/room_keys.h"

#include "common/base/text.h"

// The start of the file: bytes only, and within one sector, so that it is rewritten in one step.
// The former players' tokens follow.
typedef struct {
    char magic[4];
    uint8_t recoveries;
    char invite[INVITE_BYTES];
    Token seats[SEATS_MAX];
} StoredKeys;

static const char MAGIC[4] = "BWK1";

bool secret_equal(Bytes a, Bytes b) {
    volatile uint8_t difference = a.size != b.size;
    for (size_t i = 0; i < a.size && i < b.size; i++) {
        difference |= a.data[i] ^ b.data[i];
    }
    return difference == 0;
}

static bool token_equal(const Token *a, const Token *b) {
    return secret_equal((Bytes){a->bytes, TOKEN_BYTES}, (Bytes){b->bytes, TOKEN_BYTES});
}

bool token_is_blank(const Token *token) {
    return token_equal(token, &(Token){0});
}

int32_t room_keys_seat_of(const RoomKeys *keys, const Token *token) {
    for (int32_t seat = 0; seat < SEATS_MAX && !token_is_blank(token); seat++) {
        if (token_equal(&keys->seats[seat], token)) {
            return seat;
        }
    }
    return NO_SEAT;
}

static bool is_former(const RoomKeys *keys, const Token *token) {
    ARRAY_EACH (former, &keys->former) {
        if (token_equal(former, token)) {
            return !token_is_blank(token);
        }
    }
    return false;
}

bool room_keys_has_played(const RoomKeys *keys, const Token *token) {
    return room_keys_seat_of(keys, token) != NO_SEAT || is_former(keys, token);
}

void room_keys_give_seat(RoomKeys *keys, int32_t seat, const Token *token) {
    int32_t held = room_keys_seat_of(keys, token);
    if (held != NO_SEAT) {
        keys->seats[held] = (Token){0};
    }
    const Token *before = &keys->seats[seat];
    if (!token_is_blank(before) && !is_former(keys, before)) {
        if (keys->former.count == FORMER_PLAYERS_MAX) {
            ARRAY_REMOVE(&keys->former, 0, 1);
        }
        ARRAY_PUSH(&keys->former, *before);
    }
    keys->seats[seat] = *token;
}

void room_keys_encode(const RoomKeys *keys, Buffer *out) {
    StoredKeys stored = {.recoveries = keys->recoveries};
    memcpy(stored.magic, MAGIC, sizeof MAGIC);
    TEXT_COPY(stored.invite, keys->invite);
    memcpy(stored.seats, keys->seats, sizeof stored.seats);
    buffer_append(out, (Bytes){(const uint8_t *)&stored, sizeof stored});
    buffer_append(out,
                  (Bytes){(const uint8_t *)keys->former.items, keys->former.count * TOKEN_BYTES});
}

bool room_keys_decode(RoomKeys *keys, Bytes bytes) {
    *keys = (RoomKeys){0};
    StoredKeys stored;
    if (bytes.size < sizeof stored || memcmp(bytes.data, MAGIC, sizeof MAGIC) != 0) {
        return false;
    }
    memcpy(&stored, bytes.data, sizeof stored);
    stored.invite[INVITE_BYTES - 1] = '\0';
    if (stored.invite[0] && !invite_parse(stored.invite, keys->invite)) {
        *keys = (RoomKeys){0};
        return false;
    }
    keys->recoveries = stored.recoveries;
    memcpy(keys->seats, stored.seats, sizeof stored.seats);
    for (Bytes rest = bytes_from(bytes, sizeof stored);
         rest.size >= TOKEN_BYTES && keys->former.count < FORMER_PLAYERS_MAX;
         rest = bytes_from(rest, TOKEN_BYTES)) {
        Token token;
        memcpy(token.bytes, rest.data, TOKEN_BYTES);
        ARRAY_PUSH(&keys->former, token);
    }
    return true;
}

void room_keys_deinit(RoomKeys *keys) {
    ARRAY_FREE(&keys->former);
}
