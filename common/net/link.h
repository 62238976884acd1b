// A TCP connection on libuv, with a bounded queue and a close that gets the last words across.
#pragma once

#include <uv.h>

#include "common/base/bytes.h"

enum {
    // Above the largest content and full snapshot together. A link that needs more is closed.
    LINK_QUEUE_BYTES_MAX = 8 << 20,
    LINK_LINGER_MS = 2000,
};

typedef struct Link Link;

typedef struct {
    void (*received)(Link *link, Bytes bytes);
    // Comes once, from the loop, however the link ends. Only then may its memory go.
    void (*closed)(Link *link);
} LinkEvents;

typedef struct Linger Linger;

// Embed it. Between link_init and link_start, accept or connect on `tcp`.
struct Link {
    uv_tcp_t tcp;
    const LinkEvents *events;
    Linger *linger;
    int status; // The libuv error that ended it, if one did.
};

void link_init(Link *link, uv_loop_t *loop, const LinkEvents *events);
void link_start(Link *link);
// Never blocks, and copies only what the kernel does not take at once.
void link_send(Link *link, Bytes bytes);

// After either of these nothing more is received or sent, and both may be called again.
// Waits up to LINK_LINGER_MS for the other side to read what was sent.
void link_finish(Link *link);
void link_abort(Link *link, int status);
