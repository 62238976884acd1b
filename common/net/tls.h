// One end of a TLS 1.3 connection, with no socket: bytes in, bytes out. Any one thread at a time.
#pragma once

#include <openssl/types.h>

#include "common/net/secrets.h"

enum {
    TLS_FIRST_BYTE = 0x16,
    TLS_RECORD_BYTES_MAX = 16 * 1024,
    // In a connection's life. Each key update is one, and costs far more than its bytes.
    TLS_HANDSHAKE_MESSAGES_MAX = 32,
};

typedef struct Tls Tls;

typedef enum {
    TLS_DONE,
    TLS_WANTING, // The input is used up.
    TLS_ENDED,   // By the other side, in good order.
    TLS_FAILED,
} TlsResult;

// The settings that both ends share. Released with SSL_CTX_free; a Tls keeps it alive.
SSL_CTX *tls_context_create(void);

Tls *tls_accept(SSL_CTX *context);
// It takes any certificate: the caller judges that once the handshake is done, before writing.
Tls *tls_connect(const char *host);
// Takes NULL too.
void tls_destroy(Tls *tls);

// Each of these takes what it needs off the front of `input`, and appends to `output` whatever must
// be sent to the other side.
TlsResult tls_handshake(Tls *tls, Bytes *input, Buffer *output);
// Fills `plain`, which has room for `*size` bytes, and sets `*size`.
TlsResult tls_read(Tls *tls, Bytes *input, uint8_t *plain, size_t *size, Buffer *output);
bool tls_write(Tls *tls, Bytes plain, Buffer *output);
void tls_end(Tls *tls, Buffer *output);

bool tls_is_established(const Tls *tls);
// Whether a server has signed its part of the handshake. What is left then costs little.
bool tls_has_signed(const Tls *tls);

Fingerprint certificate_fingerprint(const X509 *certificate);
// For a client, once established.
Fingerprint tls_server_fingerprint(const Tls *tls);
// Whether an authority that the system trusts vouches for the server as `host`.
bool tls_server_is_certified(const Tls *tls, const char *host);
