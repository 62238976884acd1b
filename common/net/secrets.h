// Secrets, and what is sent in their place, so that what one server learns is of no use on another.
#pragma once

#include "common/wire/request.h"

enum {
    DIGEST_BYTES = 32
};

// The SHA-256 of a certificate, in lower-case hexadecimal. A plain link's is empty.
typedef struct {
    char text[2 * DIGEST_BYTES + 1];
} Fingerprint;

Fingerprint fingerprint_of_digest(const uint8_t digest[DIGEST_BYTES]);
// Takes either case, with or without colons.
bool fingerprint_parse(const char *text, Fingerprint *fingerprint);

// A new secret for a Join.
Token token_draw(void);
// The token that stands for `secret` on the server of that identity (see Pin). Blank stays blank.
Token token_for_server(const Token *secret, const Fingerprint *identity);

// Replaces a password with the proof of it for the holder of `certificate`. It is left alone if
// either is empty.
void password_prove(char password[PASSWORD_BYTES], const Fingerprint *certificate);
