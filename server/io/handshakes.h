// The costly part of a server's TLS handshakes: a key exchange and a signature, a millisecond or
// more. They are done off the loop, one at a time and in order of arrival, so that a crowd delays
// only itself. One that waits holds nothing but the bytes that it sent.
#pragma once

#include "common/net/link.h"

enum {
    // From a client, up to the server's signature. A post-quantum hello has about 2,000.
    HANDSHAKE_BYTES_MAX = LINK_READ_BYTES
};

typedef struct Handshake Handshake;

typedef struct {
    SSL_CTX *context;
    TAILQ_HEAD(, Handshake) waiting;
    uv_work_t work;
    Handshake *running;
} Handshakes;

void handshakes_init(Handshakes *handshakes, SSL_CTX *context);

// `*handshake` is NULL again once the link has been secured or closed, or after handshake_cancel.
void handshake_begin(Handshakes *handshakes, Link *link, Handshake **handshake);
void handshake_receive(Handshake *handshake, Bytes bytes);
// Takes NULL too.
void handshake_cancel(Handshake *handshake);
