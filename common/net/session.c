// Connecting, and connecting again.
#include "common/net/session.h"

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/net/link.h"

enum {
    HEARTBEAT_MS = 500,
    CONNECT_MS_MAX = 5000, // To one of the host's addresses.
    FIRST_RETRY_MS = 50,
    LAST_RETRY_MS = 2000,
    // How long to keep trying a server that answered and then vanished before letting us in.
    UNWELCOMED_MS_MAX = 20000,
};

typedef struct {
    Link link;
    uv_connect_t request;
    Dial *dial; // NULL once the dial has lost interest.
    bool connected;
} Attempt;

typedef struct {
    uv_getaddrinfo_t request;
    Dial *dial; // Likewise.
} Lookup;

struct Dial {
    uv_timer_t timer;
    Session *session;
    Address address;
    Lookup *lookup;
    struct addrinfo *found;
    const struct addrinfo *untried;
    Attempt *attempt;
    uint64_t first_connected_ms; // 0 until then.
    int32_t retry_ms;
    bool receiving;
};

static void look_up(uv_timer_t *timer);
static void try_next_address(Dial *dial, int status);

static uint64_t now_ms(const Dial *dial) {
    return uv_now(dial->timer.loop);
}

static void drop_attempt(Dial *dial) {
    Attempt *attempt = dial->attempt;
    dial->attempt = NULL;
    if (attempt) {
        attempt->dial = NULL;
        if (attempt->connected) {
            link_finish(&attempt->link);
        } else {
            link_abort(&attempt->link, UV_ECANCELED);
        }
    }
}

static bool should_retry(const Dial *dial) {
    const Viewer *viewer = &dial->session->viewer;
    CloseReason reason = viewer->close_reason;
    bool vanished = reason == CLOSE_LOST || reason == CLOSE_STOPPING || reason == CLOSE_UNREACHABLE;
    return viewer_wants_to_return(viewer) &&
           (viewer->was_welcomed || (vanished && dial->first_connected_ms > 0 &&
                                     now_ms(dial) - dial->first_connected_ms < UNWELCOMED_MS_MAX));
}

// The viewer knows why it has no connection.
static void retry_or_end(Dial *dial) {
    Session *session = dial->session;
    drop_attempt(dial);
    uv_timer_stop(&dial->timer);
    if (!should_retry(dial)) {
        session->state = SESSION_ENDED;
        return;
    }
    session->state = session->viewer.was_welcomed ? SESSION_RECONNECTING : SESSION_CONNECTING;
    dial->retry_ms = clamp32(2 * (int64_t)dial->retry_ms, FIRST_RETRY_MS, LAST_RETRY_MS);
    // Spread out, so that a restarted server does not get all its clients in one instant.
    uint64_t spread = uv_hrtime() % (uint64_t)dial->retry_ms;
    uv_timer_start(&dial->timer, look_up, (uint64_t)dial->retry_ms / 2 + spread, 0);
}

static void lose(Dial *dial, CloseReason reason, int status) {
    viewer_disconnect(&dial->session->viewer, reason, status == UV_EOF ? "" : uv_strerror(status));
    retry_or_end(dial);
}

void session_flush(Session *session) {
    Buffer *outbox = &session->viewer.outbox;
    if (outbox->count > 0 && session->viewer.connected && !session->dial->receiving) {
        link_send(&session->dial->attempt->link, buffer_bytes(outbox));
        outbox->count = 0;
    }
}

static void carry_on(Dial *dial, bool connected) {
    Session *session = dial->session;
    if (!connected) {
        retry_or_end(dial);
        return;
    }
    session_flush(session);
    if (session->viewer.in_room) {
        session->state = SESSION_CONNECTED;
        dial->retry_ms = 0;
    }
}

static void on_received(Link *link, Bytes bytes) {
    Dial *dial = CONTAINER_OF(link, Attempt, link)->dial;
    dial->receiving = true;
    bool connected = viewer_receive(&dial->session->viewer, bytes, now_ms(dial));
    dial->receiving = false;
    carry_on(dial, connected);
}

static void on_link_closed(Link *link) {
    Attempt *attempt = CONTAINER_OF(link, Attempt, link);
    Dial *dial = attempt->dial;
    if (dial) {
        dial->attempt = NULL;
        if (attempt->connected) {
            lose(dial, CLOSE_LOST, link->status);
        } else {
            try_next_address(dial, link->status);
        }
    }
    free(attempt);
}

static const LinkEvents LINK_EVENTS = {on_received, on_link_closed};

static void on_heartbeat(uv_timer_t *timer) {
    Dial *dial = CONTAINER_OF(timer, Dial, timer);
    carry_on(dial, viewer_keep_alive(&dial->session->viewer, now_ms(dial)));
}

static void on_connected(uv_connect_t *request, int status) {
    Attempt *attempt = CONTAINER_OF(request, Attempt, request);
    Dial *dial = attempt->dial;
    if (status < 0 || !dial) {
        link_abort(&attempt->link, status);
        return;
    }
    Session *session = dial->session;
    attempt->connected = true;
    dial->first_connected_ms = dial->first_connected_ms ? dial->first_connected_ms : now_ms(dial);
    if (!session->viewer.was_welcomed) {
        session->state = SESSION_CONNECTED;
    }
    link_start(&attempt->link);
    uv_timer_start(&dial->timer, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    viewer_connect(&session->viewer, now_ms(dial));
    session_flush(session);
}

static void on_connect_deadline(uv_timer_t *timer) {
    link_abort(&CONTAINER_OF(timer, Dial, timer)->attempt->link, UV_ETIMEDOUT);
}

// `status` says why the last one failed.
static void try_next_address(Dial *dial, int status) {
    const struct addrinfo *next = dial->untried;
    if (!next) {
        lose(dial, CLOSE_UNREACHABLE, status);
        return;
    }
    dial->untried = next->ai_next;
    Attempt *attempt = dial->attempt = NEW(Attempt);
    attempt->dial = dial;
    link_init(&attempt->link, dial->timer.loop, &LINK_EVENTS);
    uv_timer_start(&dial->timer, on_connect_deadline, CONNECT_MS_MAX, 0);
    // Until links are encrypted, nothing may leave this machine.
    status =
        address_is_loopback(next->ai_addr)
            ? uv_tcp_connect(&attempt->request, &attempt->link.tcp, next->ai_addr, on_connected)
            : UV_ENOTSUP;
    if (status < 0) {
        link_abort(&attempt->link, status);
    }
}

static void on_looked_up(uv_getaddrinfo_t *request, int status, struct addrinfo *found) {
    Lookup *lookup = CONTAINER_OF(request, Lookup, request);
    Dial *dial = lookup->dial;
    free(lookup);
    if (!dial) {
        uv_freeaddrinfo(found);
        return;
    }
    dial->lookup = NULL;
    uv_freeaddrinfo(dial->found);
    dial->untried = dial->found = found;
    try_next_address(dial, status);
}

static void look_up(uv_timer_t *timer) {
    Dial *dial = CONTAINER_OF(timer, Dial, timer);
    if (dial->session->viewer.leaving) {
        dial->session->state = SESSION_ENDED;
        return;
    }
    Lookup *lookup = dial->lookup = NEW(Lookup);
    lookup->dial = dial;
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    const char *host = dial->address.host[0] ? dial->address.host : "localhost";
    int status = uv_getaddrinfo(timer->loop, &lookup->request, on_looked_up, host,
                                number_format(dial->address.port, 0).text, &hints);
    if (status < 0) {
        on_looked_up(&lookup->request, status, NULL);
    }
}

void session_open(Session *session, uv_loop_t *loop, const SessionOptions *options,
                  ViewerListener *listener) {
    *session = (Session){.state = SESSION_CONNECTING, .dial = NEW(Dial)};
    viewer_init(&session->viewer, listener, options->password ? options->password : "");
    Dial *dial = session->dial;
    dial->session = session;
    dial->address = options->address;
    uv_timer_init(loop, &dial->timer);
    look_up(&dial->timer);
}

static void on_timer_closed(uv_handle_t *handle) {
    Dial *dial = CONTAINER_OF(handle, Dial, timer);
    uv_freeaddrinfo(dial->found);
    free(dial);
}

void session_close(Session *session) {
    Dial *dial = session->dial;
    session_flush(session);
    drop_attempt(dial);
    if (dial->lookup) {
        dial->lookup->dial = NULL;
        uv_cancel((uv_req_t *)&dial->lookup->request);
    }
    uv_close((uv_handle_t *)&dial->timer, on_timer_closed);
    viewer_deinit(&session->viewer);
    *session = (Session){.state = SESSION_ENDED};
}

Token token_draw(void) {
    Token token;
    if (uv_random(NULL, NULL, token.bytes, sizeof token.bytes, 0, NULL) < 0) {
        abort();
    }
    return token;
}
