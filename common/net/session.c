// Carrying a viewer's bytes, judging the server's certificate, and dialling again.
#include "common/net/session.h"

#include <assert.h>

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/files/folders.h"
#include "common/net/dial.h"

enum {
    HEARTBEAT_MS = 500,
    FIRST_RETRY_MS = 50,
    LAST_RETRY_MS = 2000,
    // How long to keep trying a server that answered and then vanished before letting us in.
    UNWELCOMED_MS_MAX = 20000,
};

// Apart from the session, as libuv needs the timer for a little longer.
struct Caller {
    uv_timer_t timer; // For the heartbeat while the dial is open, and for the retry once it ends.
    Dial dial;
    Session *session;
    Address address;
    bool always_tls;
    char *pins_path;
    uint64_t began_ms;
    bool was_answered;
    int32_t retry_ms;
    bool receiving;
};

static void call(uv_timer_t *timer);

static uint64_t now_ms(const Caller *caller) {
    return uv_now(caller->timer.loop);
}

static SessionState waiting_state(const Session *session) {
    return session->viewer.was_welcomed ? SESSION_RECONNECTING : SESSION_CONNECTING;
}

static bool should_retry(const Caller *caller) {
    const Viewer *viewer = &caller->session->viewer;
    CloseReason reason = viewer->close_reason;
    // In a crowd, the hello's deadline can pass while our handshake waits for its turn.
    bool vanished =
        caller->was_answered && (reason == CLOSE_TOO_SLOW || reason == CLOSE_LOST ||
                                 reason == CLOSE_STOPPING || reason == CLOSE_UNREACHABLE);
    return viewer_wants_to_return(viewer) &&
           (viewer->was_welcomed ||
            (vanished && now_ms(caller) - caller->began_ms < UNWELCOMED_MS_MAX));
}

static void end(Caller *caller) {
    dial_hang_up(&caller->dial);
    uv_timer_stop(&caller->timer);
    caller->session->state = SESSION_ENDED;
}

// The viewer knows why it has no connection.
static void retry_or_end(Caller *caller) {
    end(caller);
    if (should_retry(caller)) {
        caller->session->state = waiting_state(caller->session);
        caller->retry_ms = clamp32(2 * (int64_t)caller->retry_ms, FIRST_RETRY_MS, LAST_RETRY_MS);
        // Spread out, so that a restarted server does not get all its clients in one instant.
        uint64_t spread = uv_hrtime() % (uint64_t)caller->retry_ms;
        uv_timer_start(&caller->timer, call, (uint64_t)caller->retry_ms / 2 + spread, 0);
    }
}

void session_flush(Session *session) {
    Buffer *outbox = &session->viewer.outbox;
    if (outbox->count > 0 && session->viewer.connected && !session->caller->receiving) {
        dial_send(&session->caller->dial, buffer_bytes(outbox));
        outbox->count = 0;
    }
}

static void carry_on(Caller *caller, bool connected) {
    Session *session = caller->session;
    if (!connected) {
        retry_or_end(caller);
        return;
    }
    session_flush(session);
    if (session->viewer.in_room) {
        session->state = SESSION_CONNECTED;
        caller->retry_ms = 0;
    }
}

static void on_heartbeat(uv_timer_t *timer) {
    Caller *caller = CONTAINER_OF(timer, Caller, timer);
    carry_on(caller, viewer_keep_alive(&caller->session->viewer, now_ms(caller)));
}

// If not, the viewer is told why.
static bool trusts(const Caller *caller, const Tls *tls) {
    Session *session = caller->session;
    session->certificate = tls_server_fingerprint(tls);
    Errors errors = {0};
    PinVerdict verdict =
        pins_judge(caller->pins_path, &caller->address, tls, &session->pin, &errors);
    if (verdict != PIN_ACCEPTED) {
        Buffer text = {0};
        errors_write(&errors, &text);
        text.count--; // The end of the line.
        viewer_disconnect(&session->viewer,
                          verdict == PIN_CHANGED ? CLOSE_PIN_CHANGED : CLOSE_UNREACHABLE,
                          buffer_text(&text));
        ARRAY_FREE(&text);
    }
    errors_deinit(&errors);
    return verdict == PIN_ACCEPTED;
}

static void on_opened(Dial *dial, const Tls *tls) {
    Caller *caller = CONTAINER_OF(dial, Caller, dial);
    Session *session = caller->session;
    caller->was_answered = true;
    session->certificate = (Fingerprint){0};
    session->pin = (Pin){0};
    if (session->viewer.leaving) {
        viewer_disconnect(&session->viewer, CLOSE_GOODBYE, "");
        end(caller);
    } else if (tls && !trusts(caller, tls)) {
        end(caller);
    } else {
        session->state = session->viewer.was_welcomed ? SESSION_RECONNECTING : SESSION_CONNECTED;
        uv_timer_start(&caller->timer, on_heartbeat, HEARTBEAT_MS, HEARTBEAT_MS);
        viewer_connect(&session->viewer, now_ms(caller));
        session_flush(session);
    }
}

static void on_received(Dial *dial, Bytes bytes) {
    Caller *caller = CONTAINER_OF(dial, Caller, dial);
    caller->receiving = true;
    bool connected = viewer_receive(&caller->session->viewer, bytes, now_ms(caller));
    caller->receiving = false;
    carry_on(caller, connected);
}

static void on_ended(Dial *dial, CloseReason reason, const char *text) {
    Caller *caller = CONTAINER_OF(dial, Caller, dial);
    caller->was_answered |= reason != CLOSE_UNREACHABLE;
    viewer_disconnect(&caller->session->viewer, reason, text);
    retry_or_end(caller);
}

static void call(uv_timer_t *timer) {
    static const DialEvents EVENTS = {on_opened, on_received, on_ended};
    Caller *caller = CONTAINER_OF(timer, Caller, timer);
    if (caller->session->viewer.leaving) {
        end(caller);
    } else {
        dial_start(&caller->dial, timer->loop, &caller->address, caller->always_tls, &EVENTS);
    }
}

static void begin(Caller *caller) {
    // A loop's clock stands still while it is not run, and deadlines count from it.
    uv_update_time(caller->timer.loop);
    caller->began_ms = now_ms(caller);
    caller->was_answered = false;
    caller->session->state = waiting_state(caller->session);
    call(&caller->timer);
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
    Caller *caller = NEW(Caller);
    *caller = (Caller){.session = session, .address = options->address, .always_tls = options->tls};
    if (!caller->address.host[0]) {
        TEXT_COPY(caller->address.host, "localhost");
    }
    caller->pins_path =
        options->pins_path ? text_format("%s", options->pins_path) : folders_config(PINS_FILE);
    uv_timer_init(loop, &caller->timer);
    *session = (Session){.caller = caller};
    viewer_init(&session->viewer, listener, options->password ? options->password : "");
    session->viewer.disguise = disguise;
    begin(caller);
}

bool session_accept_certificate(Session *session, Errors *errors) {
    assert(session->state == SESSION_ENDED && session->viewer.close_reason == CLOSE_PIN_CHANGED);
    Caller *caller = session->caller;
    Pin pin = {session->certificate, session->pin.identity};
    if (!pins_save(caller->pins_path, &caller->address, &pin, errors)) {
        return false;
    }
    begin(caller);
    return true;
}

static void on_timer_closed(uv_handle_t *handle) {
    Caller *caller = CONTAINER_OF(handle, Caller, timer);
    free(caller->pins_path);
    free(caller);
}

void session_close(Session *session) {
    session_flush(session);
    dial_hang_up(&session->caller->dial);
    uv_close((uv_handle_t *)&session->caller->timer, on_timer_closed);
    viewer_deinit(&session->viewer);
    *session = (Session){.state = SESSION_ENDED};
}
