// One try at reaching a server: its addresses in turn, and then TLS if that is wanted.
#pragma once

#include <uv.h>

#include "common/net/address.h"
#include "common/net/tls.h"
#include "common/wire/message.h"

typedef struct Dial Dial;
typedef struct DialAttempt DialAttempt;

// Each may hang up.
typedef struct {
    // `tls` is NULL on a plain link. Its certificate has yet to be judged.
    void (*opened)(Dial *dial, const Tls *tls);
    void (*received)(Dial *dial, Bytes bytes);
    // The last event. The reason is CLOSE_UNREACHABLE if no server of ours answered.
    void (*ended)(Dial *dial, CloseReason reason, const char *text);
} DialEvents;

// Embed it.
struct Dial {
    const DialEvents *events;
    DialAttempt *attempt; // NULL once it has ended or been hung up.
};

// Never blocks, but may have ended before it returns. Any address but loopback always gets TLS.
void dial_start(Dial *dial, uv_loop_t *loop, const Address *address, bool always_tls,
                const DialEvents *events);
// While it is open.
void dial_send(Dial *dial, Bytes bytes);
// At any time. No event follows, and the dial's memory may go; the loop sends what is left.
void dial_hang_up(Dial *dial);
