// Secrets bound to a server by HMAC-SHA-256.
#include "common/net/secrets.h"

#include <openssl/hmac.h>
#include <uv.h>

#include "common/base/text.h"

Fingerprint fingerprint_of_digest(const uint8_t digest[DIGEST_BYTES]) {
    Fingerprint fingerprint;
    for (size_t i = 0; i < DIGEST_BYTES; i++) {
        snprintf(fingerprint.text + 2 * i, 3, "%02x", digest[i]);
    }
    return fingerprint;
}

bool fingerprint_parse(const char *text, Fingerprint *fingerprint) {
    uint8_t digest[DIGEST_BYTES];
    size_t size = 0;
    if (!OPENSSL_hexstr2buf_ex(digest, sizeof digest, &size, text, ':') || size != sizeof digest) {
        return false;
    }
    *fingerprint = fingerprint_of_digest(digest);
    return true;
}

static void bind_secret(Bytes secret, const char *purpose, const Fingerprint *server,
                        uint8_t digest[DIGEST_BYTES]) {
    char *text = text_format("breakwater %s %s", purpose, server->text);
    Bytes message = bytes_of_text(text);
    if (!HMAC(EVP_sha256(), secret.data, (int)secret.size, message.data, message.size, digest,
              NULL)) {
        abort();
    }
    free(text);
}

Token token_draw(void) {
    Token token;
    if (uv_random(NULL, NULL, token.bytes, sizeof token.bytes, 0, NULL) < 0) {
        abort();
    }
    return token;
}

Token token_for_server(const Token *secret, const Fingerprint *identity) {
    Token token = {0};
    if (memcmp(secret, &token, sizeof token) != 0) {
        uint8_t digest[DIGEST_BYTES];
        bind_secret((Bytes){secret->bytes, TOKEN_BYTES}, "token", identity, digest);
        memcpy(token.bytes, digest, TOKEN_BYTES);
    }
    return token;
}

void password_prove(char password[PASSWORD_BYTES], const Fingerprint *certificate) {
    if (password[0] && certificate->text[0]) {
        uint8_t digest[DIGEST_BYTES];
        bind_secret(bytes_of_text(password), "password", certificate, digest);
        text_copy(password, PASSWORD_BYTES, fingerprint_of_digest(digest).text);
    }
}
