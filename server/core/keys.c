// Tokens and invite codes.
#include "server/core/keys.h"

#include "common/base/text.h"

// No letter here can be mistaken for another, and a code holds 48 bits. It starts with a digit, so
// that one typed without its # is not taken for a pair of words.
static const char INVITE_LETTERS[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
static const char INVITE_FORM[] = "#xxxxx-xxxxx";

// The start of the file: bytes only, and within one sector, so that it is rewritten in one step.
// The former players' tokens follow.
typedef struct {
    char magic[4];
    uint8_t recoveries;
    char invite[INVITE_BYTES];
    Token seats[SEATS_MAX];
} StoredKeys;

static const char MAGIC[4] = "BWK1";

void invite_make(char invite[INVITE_BYTES], uint64_t random) {
    memcpy(invite, INVITE_FORM, sizeof INVITE_FORM);
    random &= ~UINT64_C(0x18);
    for (char *letter = invite; (letter = strchr(letter, 'x')); random >>= 5) {
        *letter = INVITE_LETTERS[random % 32];
    }
}

bool invite_parse(const char *text, char invite[INVITE_BYTES]) {
    const char *form = INVITE_FORM + (*text >= '0' && *text <= '9');
    if (strlen(text) != strlen(form)) {
        return false;
    }
    memcpy(invite, INVITE_FORM, sizeof INVITE_FORM);
    for (; *form; form++, text++) {
        char letter = (char)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text);
        if (*form == 'x' ? !strchr(INVITE_LETTERS, letter) : letter != *form) {
            return false;
        }
        invite[form - INVITE_FORM] = letter;
    }
    return true;
}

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

int32_t keys_seat_of(const RoomKeys *keys, const Token *token) {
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

bool keys_has_played(const RoomKeys *keys, const Token *token) {
    return keys_seat_of(keys, token) != NO_SEAT || is_former(keys, token);
}

void keys_give_seat(RoomKeys *keys, int32_t seat, const Token *token) {
    int32_t held = keys_seat_of(keys, token);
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

void keys_encode(const RoomKeys *keys, Buffer *out) {
    StoredKeys stored = {.recoveries = keys->recoveries};
    memcpy(stored.magic, MAGIC, sizeof MAGIC);
    TEXT_COPY(stored.invite, keys->invite);
    memcpy(stored.seats, keys->seats, sizeof stored.seats);
    buffer_append(out, (Bytes){(const uint8_t *)&stored, sizeof stored});
    buffer_append(out,
                  (Bytes){(const uint8_t *)keys->former.items, keys->former.count * TOKEN_BYTES});
}

bool keys_decode(RoomKeys *keys, Bytes bytes) {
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

void keys_deinit(RoomKeys *keys) {
    ARRAY_FREE(&keys->former);
}
