// From a server's name to an open link.
#include "common/net/dial.h"

#include "common/base/number.h"
#include "common/net/link.h"
#include "common/wire/frame.h"

enum {
    CONNECT_MS_MAX = 5000, // To one of the host's addresses.
    HANDSHAKE_MS_MAX = 15000,
};

typedef enum {
    DIAL_LOOKING_UP,
    DIAL_CONNECTING,
    DIAL_CONNECTED,
} DialStage;

// It frees itself, once libuv has finished with the lookup and the link.
struct DialAttempt {
    Dial *dial; // NULL once it has been hung up.
    Address address;
    bool always_tls;
    DialStage stage;
    uv_timer_t deadline;
    uv_getaddrinfo_t lookup;
    const struct addrinfo *trying;
    // The best address comes first. The last may fail only because this machine has no IPv6.
    int first_failure;
    uv_connect_t connect;
    Link link;
    Tls *hailing; // Its hello is sent, and the first byte of the answer has yet to come.
};

void dial_send(Dial *dial, Bytes bytes) {
    link_send(&dial->attempt->link, bytes);
}

static DialAttempt *detach(Dial *dial) {
    DialAttempt *attempt = dial->attempt;
    dial->attempt = NULL;
    attempt->dial = NULL;
    return attempt;
}

void dial_hang_up(Dial *dial) {
    if (!dial->attempt) {
        return;
    }
    DialAttempt *attempt = detach(dial);
    if (attempt->stage == DIAL_LOOKING_UP) {
        uv_cancel((uv_req_t *)&attempt->lookup);
    } else if (attempt->stage == DIAL_CONNECTING) {
        link_abort(&attempt->link, UV_ECANCELED);
    } else {
        link_finish(&attempt->link);
    }
}

static void on_deadline_closed(uv_handle_t *handle) {
    DialAttempt *attempt = CONTAINER_OF(handle, DialAttempt, deadline);
    uv_freeaddrinfo(attempt->lookup.addrinfo);
    tls_destroy(attempt->hailing);
    free(attempt);
}

// Neither the lookup nor the link is in use.
static void end(DialAttempt *attempt, int status) {
    uv_close((uv_handle_t *)&attempt->deadline, on_deadline_closed);
    Dial *dial = attempt->dial;
    if (dial) {
        detach(dial);
        dial->events->ended(dial, attempt->stage == DIAL_CONNECTED ? CLOSE_LOST : CLOSE_UNREACHABLE,
                            status == UV_EOF ? "" : uv_strerror(status));
    }
}

static void on_deadline(uv_timer_t *timer) {
    link_abort(&CONTAINER_OF(timer, DialAttempt, deadline)->link, UV_ETIMEDOUT);
}

static void on_opened(Link *link) {
    DialAttempt *attempt = CONTAINER_OF(link, DialAttempt, link);
    uv_timer_stop(&attempt->deadline);
    attempt->dial->events->opened(attempt->dial, link->tls);
}

// A server spends no handshake on one that it turns away, and says why in the clear. Anyone could
// have forged that, so its text is ignored, and so is any reason that concerns a seat.
static void take_plain_refusal(Dial *dial, Bytes bytes) {
    FrameReader frames = {0};
    Decoder decoder = {0};
    Bytes body;
    Message message;
    bool believed =
        frame_read(&frames, &bytes, bytes.size, &body) == FRAME_WHOLE &&
        message_read(body, &decoder, &message) && message.kind == MESSAGE_CLOSE &&
        (CLOSE_TEXTS[message.close.reason].passing || message.close.reason == CLOSE_BANNED);
    frame_reader_reset(&frames);
    ARRAY_FREE(&decoder);
    dial_hang_up(dial);
    if (believed) {
        dial->events->ended(dial, message.close.reason, "");
    } else {
        dial->events->ended(dial, CLOSE_UNREACHABLE, "it does not speak TLS 1.3");
    }
}

static void on_received(Link *link, Bytes bytes) {
    DialAttempt *attempt = CONTAINER_OF(link, DialAttempt, link);
    Tls *tls = attempt->hailing;
    if (!tls) {
        attempt->dial->events->received(attempt->dial, bytes);
    } else if (bytes.data[0] == TLS_FIRST_BYTE) {
        attempt->hailing = NULL;
        link_secure(link, tls, bytes);
    } else {
        take_plain_refusal(attempt->dial, bytes);
    }
}

static void hail(DialAttempt *attempt) {
    attempt->hailing = tls_connect(attempt->address.host);
    Buffer hello = {0};
    tls_handshake(attempt->hailing, NULL, &hello);
    link_send(&attempt->link, buffer_bytes(&hello));
    ARRAY_FREE(&hello);
    uv_timer_start(&attempt->deadline, on_deadline, HANDSHAKE_MS_MAX, 0);
}

static void on_connected(uv_connect_t *request, int status) {
    DialAttempt *attempt = CONTAINER_OF(request, DialAttempt, connect);
    if (status < 0 || !attempt->dial) {
        link_abort(&attempt->link, status);
        return;
    }
    attempt->stage = DIAL_CONNECTED;
    link_start(&attempt->link);
    if (attempt->always_tls || !address_is_loopback(attempt->trying->ai_addr)) {
        hail(attempt);
    } else {
        on_opened(&attempt->link);
    }
}

static void try_address(DialAttempt *attempt, const struct addrinfo *address);

static void on_closed(Link *link) {
    DialAttempt *attempt = CONTAINER_OF(link, DialAttempt, link);
    if (attempt->stage == DIAL_CONNECTED || !attempt->dial) {
        end(attempt, link->status);
        return;
    }
    if (attempt->first_failure == 0) {
        attempt->first_failure = link->status;
    }
    if (attempt->trying->ai_next) {
        try_address(attempt, attempt->trying->ai_next);
    } else {
        end(attempt, attempt->first_failure);
    }
}

static void try_address(DialAttempt *attempt, const struct addrinfo *address) {
    static const LinkEvents EVENTS = {on_received, on_closed, on_opened};
    attempt->stage = DIAL_CONNECTING;
    attempt->trying = address;
    link_init(&attempt->link, attempt->deadline.loop, &EVENTS);
    uv_timer_start(&attempt->deadline, on_deadline, CONNECT_MS_MAX, 0);
    int status =
        uv_tcp_connect(&attempt->connect, &attempt->link.tcp, address->ai_addr, on_connected);
    if (status < 0) {
        link_abort(&attempt->link, status);
    }
}

static void on_looked_up(uv_getaddrinfo_t *request, int status, struct addrinfo *found) {
    DialAttempt *attempt = CONTAINER_OF(request, DialAttempt, lookup);
    if (status < 0 || !attempt->dial) {
        end(attempt, status);
    } else {
        try_address(attempt, found);
    }
}

void dial_start(Dial *dial, uv_loop_t *loop, const Address *address, bool always_tls,
                const DialEvents *events) {
    DialAttempt *attempt = NEW(DialAttempt);
    *attempt = (DialAttempt){.dial = dial, .address = *address, .always_tls = always_tls};
    *dial = (Dial){events, attempt};
    uv_timer_init(loop, &attempt->deadline);
    // With no name, getaddrinfo gives the loopback addresses.
    int status = uv_getaddrinfo(
        loop, &attempt->lookup, on_looked_up, address_is_localhost(address) ? NULL : address->host,
        number_format(address->port, 0).text, &(struct addrinfo){.ai_socktype = SOCK_STREAM});
    if (status < 0) {
        end(attempt, status);
    }
}
