// A connection on libuv, plain or TLS, with a bounded queue and a close that gets the last words
// across.
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "common/net/burst.h"
#include "common/net/tls.h"

enum {
    // Above the largest content and full snapshot together. A link that needs more is closed.
    LINK_QUEUE_BYTES_MAX = 8 << 20,
    // For all the links of a pool together. Past it, the one with the longest queue is closed.
    LINK_POOL_BYTES_MAX = 64 << 20,
    // Left alone, the kernel takes megabytes for a peer that does not read.
    LINK_KERNEL_BYTES_MAX = 64 << 10,
    LINK_READ_BYTES = 16 << 10,
    LINK_LINGER_MS = 2000,
};

typedef struct {
    void (*received)(Link *link, Bytes bytes);
    // Comes once, from the loop, however the link ends. Only then may its memory go.
    void (*closed)(Link *link);
    // The handshake is done, and link_send works. May be NULL.
    void (*secured)(Link *link);
} LinkEvents;

// Links that share a limit on what they queue. All zeros is ready.
typedef struct {
    LIST_HEAD(, Link) queuing;
    size_t queued_bytes;
    Burst *burst; // Its owner's; may be NULL.
    bool is_gathering;
} LinkPool;

// Between these two, the pool's links may keep what they send for one system call at the end.
void link_pool_gather(LinkPool *pool);
void link_pool_send(LinkPool *pool);

typedef struct Linger Linger;

// Embed it. Between link_init and link_start, accept or connect on `tcp`.
struct Link {
    uv_tcp_t tcp;
    const LinkEvents *events;
    Linger *linger;
    Tls *tls;       // NULL on a plain link.
    LinkPool *pool; // May be set before the first send.
    LIST_ENTRY(Link) in_pool;
    size_t queued_bytes;
    bool is_in_burst;
    int status; // The libuv error that ended it, if one did.
};

void link_init(Link *link, uv_loop_t *loop, const LinkEvents *events);
void link_start(Link *link);
// Takes `tls`, and goes on with its handshake, starting with bytes that were already `received`:
// at most LINK_READ_BYTES.
// What is sent before that is done is dropped. If TLS ever fails, the link ends with UV_EPROTO.
void link_secure(Link *link, Tls *tls, Bytes received);
// Never blocks, and copies only what the kernel does not take at once.
void link_send(Link *link, Bytes bytes);

// After either of these nothing more is received or sent, and both may be called again.
// Waits up to LINK_LINGER_MS for the other side to read what was sent.
void link_finish(Link *link);
void link_abort(Link *link, int status);
