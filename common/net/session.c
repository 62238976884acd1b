// Connecting, and connecting again.
#include "common/net/session.h"

#include <assert.h>

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/files/folders.h"
#include "common/net/link.h"

enum {
    HEARTBEAT_MS = 500,
    CONNECT_MS_MAX = 5000, // To one of the host's addresses.
    HANDSHAKE_MS_MAX = 15000,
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
    bool wants_tls;
    Tls *hailing; // Its hello is sent, and the first byte of the answer has yet to come.
} Attempt;

typedef struct {
    uv_getaddrinfo_t request;
    Dial *dial; // Likewise.
} Lookup;

struct Dial {
    uv_timer_t timer;
    Session *session;
    Address address;
    bool always_tls;
    char *pins_path;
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
    // In a crowd, the hello's deadline can pass while our handshake waits for its turn.
    bool vanished = reason == CLOSE_TOO_SLOW || reason == CLOSE_LOST || reason == CLOSE_STOPPING ||
                    reason == CLOSE_UNREACHABLE;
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

static void give_up(Dial *dial, CloseReason reason, const char *text) {
    viewer_disconnect(&dial->session->viewer, reason, text);
    drop_attempt(dial);
    uv_timer_stop(&dial->timer);
    dial->session->state = SESSION_ENDED;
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

static void on_heartbeat(uv_timer_t *timer) {
    Dial *dial = CONTAINER_OF(timer, Dial, timer);
    carry_on(dial, viewer_keep_alive(&dial->session->viewer, now_ms(dial)));
}

static void greet(Dial *dial) {
    Session *session = dial->session;
    if (session->viewer.leaving) {
        give_up(dial, CLOSE_GOODBYE, "");
        return;
    }
    if (!session->viewer.was_welcomed) {
        session->state = SESSION_CONNECTED;
    }
    uv_timer_start(&dial->timer, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
    viewer_connect(&session->viewer, now_ms(dial));
    session_flush(session);
}

static void on_secured(Link *link) {
    Dial *dial = CONTAINER_OF(link, Attempt, link)->dial;
    Session *session = dial->session;
    session->certificate = tls_server_fingerprint(link->tls);
    Errors errors = {0};
    PinVerdict verdict =
        pins_judge(dial->pins_path, &dial->address, link->tls, &session->pin, &errors);
    if (verdict == PIN_ACCEPTED) {
        greet(dial);
    } else {
        Buffer text = {0};
        errors_write(&errors, &text);
        text.count--; // The end of the line.
        give_up(dial, verdict == PIN_CHANGED ? CLOSE_PIN_CHANGED : CLOSE_UNREACHABLE,
                buffer_text(&text));
        ARRAY_FREE(&text);
    }
    errors_deinit(&errors);
}

// A server spends no handshake on one that it turns away, and says why in the clear. Anyone could
// have forged that, so its text is ignored, and so is any reason that concerns a seat.
static void take_plain_refusal(Dial *dial, Bytes bytes) {
    FrameReader frames = {0};
    Decoder decoder = {0};
    Bytes body;
    Message message;
    bool closes = frame_read(&frames, &bytes, bytes.size, &body) == FRAME_WHOLE &&
                  message_read(body, &decoder, &message) && message.kind == MESSAGE_CLOSE;
    frame_reader_reset(&frames);
    ARRAY_FREE(&decoder);
    Viewer *viewer = &dial->session->viewer;
    if (closes &&
        (CLOSE_TEXTS[message.close.reason].passing || message.close.reason == CLOSE_BANNED)) {
        viewer_disconnect(viewer, message.close.reason, "");
    } else {
        viewer_disconnect(viewer, CLOSE_UNREACHABLE, "it does not speak TLS 1.3");
        dial->first_connected_ms = 0;
    }
    retry_or_end(dial);
}

static void on_received(Link *link, Bytes bytes) {
    Attempt *attempt = CONTAINER_OF(link, Attempt, link);
    Dial *dial = attempt->dial;
    Tls *tls = attempt->hailing;
    if (!tls) {
        dial->receiving = true;
        bool connected = viewer_receive(&dial->session->viewer, bytes, now_ms(dial));
        dial->receiving = false;
        carry_on(dial, connected);
    } else if (bytes.data[0] == TLS_FIRST_BYTE) {
        attempt->hailing = NULL;
        link_secure(link, tls, bytes);
    } else {
        take_plain_refusal(dial, bytes);
    }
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
    tls_destroy(attempt->hailing);
    free(attempt);
}

static const LinkEvents LINK_EVENTS = {on_received, on_link_closed, on_secured};

static void on_deadline(uv_timer_t *timer) {
    link_abort(&CONTAINER_OF(timer, Dial, timer)->attempt->link, UV_ETIMEDOUT);
}

static void hail(Attempt *attempt) {
    attempt->hailing = tls_connect(attempt->dial->address.host);
    Buffer hello = {0};
    tls_handshake(attempt->hailing, NULL, &hello);
    link_send(&attempt->link, buffer_bytes(&hello));
    ARRAY_FREE(&hello);
    uv_timer_start(&attempt->dial->timer, on_deadline, HANDSHAKE_MS_MAX, 0);
}

static void on_connected(uv_connect_t *request, int status) {
    Attempt *attempt = CONTAINER_OF(request, Attempt, request);
    Dial *dial = attempt->dial;
    if (status < 0 || !dial) {
        link_abort(&attempt->link, status);
        return;
    }
    attempt->connected = true;
    dial->first_connected_ms = dial->first_connected_ms ? dial->first_connected_ms : now_ms(dial);
    dial->session->certificate = (Fingerprint){0};
    dial->session->pin = (Pin){0};
    link_start(&attempt->link);
    if (attempt->wants_tls) {
        hail(attempt);
    } else {
        greet(dial);
    }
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
    attempt->wants_tls = dial->always_tls || !address_is_loopback(next->ai_addr);
    link_init(&attempt->link, dial->timer.loop, &LINK_EVENTS);
    uv_timer_start(&dial->timer, on_deadline, CONNECT_MS_MAX, 0);
    status = uv_tcp_connect(&attempt->request, &attempt->link.tcp, next->ai_addr, on_connected);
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
    int status = uv_getaddrinfo(timer->loop, &lookup->request, on_looked_up, dial->address.host,
                                number_format(dial->address.port, 0).text, &hints);
    if (status < 0) {
        on_looked_up(&lookup->request, status, NULL);
    }
}

static void disguise(const Viewer *viewer, Request *request) {
    const Pin *pin = &((const Session *)viewer)->pin;
    if (request->kind == REQUEST_HELLO) {
        password_prove(request->hello.password, &pin->certificate);
    } else if (request->kind == REQUEST_JOIN) {
        request->join.token = token_for_server(&request->join.token, &pin->identity);
    } else if (request->kind == REQUEST_REPLAY) {
        request->replay.token = token_for_server(&request->replay.token, &pin->identity);
    }
}

void session_open(Session *session, uv_loop_t *loop, const SessionOptions *options,
                  ViewerListener *listener) {
    *session = (Session){.state = SESSION_CONNECTING, .dial = NEW(Dial)};
    viewer_init(&session->viewer, listener, options->password ? options->password : "");
    Dial *dial = session->dial;
    dial->session = session;
    session->viewer.disguise = disguise;
    dial->address = options->address;
    if (!dial->address.host[0]) {
        TEXT_COPY(dial->address.host, "localhost");
    }
    dial->always_tls = options->tls;
    dial->pins_path =
        options->pins_path ? text_format("%s", options->pins_path) : folders_config(PINS_FILE);
    uv_timer_init(loop, &dial->timer);
    look_up(&dial->timer);
}

bool session_accept_certificate(Session *session, Errors *errors) {
    assert(session->state == SESSION_ENDED && session->viewer.close_reason == CLOSE_PIN_CHANGED);
    Dial *dial = session->dial;
    Pin pin = {session->certificate, session->pin.identity};
    if (!pins_save(dial->pins_path, &dial->address, &pin, errors)) {
        return false;
    }
    session->state = session->viewer.was_welcomed ? SESSION_RECONNECTING : SESSION_CONNECTING;
    dial->first_connected_ms = 0;
    look_up(&dial->timer);
    return true;
}

static void on_timer_closed(uv_handle_t *handle) {
    Dial *dial = CONTAINER_OF(handle, Dial, timer);
    uv_freeaddrinfo(dial->found);
    free(dial->pins_path);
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
