// A viewer on a libuv loop: it finds the server, connects, and comes back by itself after a loss.
// Its tokens and password are sent only in a form that is of no use on any other server.
#pragma once

#include <uv.h>

#include "common/net/pins.h"
#include "common/wire/viewer.h"

typedef enum {
    SESSION_CONNECTING,
    SESSION_CONNECTED,
    SESSION_RECONNECTING, // It had a room, and keeps trying to return.
    SESSION_ENDED,        // For good: see the viewer's close_reason and close_text.
} SessionState;

typedef struct Caller Caller;

// Embed it, and find the owner from the listener's viewer with CONTAINER_OF.
typedef struct {
    Viewer viewer;
    SessionState state;
    // The server's, once seen; empty on a plain link. After CLOSE_PIN_CHANGED, `pin.certificate` is
    // the one that it had before.
    Fingerprint certificate;
    Pin pin;
    Caller *caller;
} Session;

typedef struct {
    Address address;
    const char *password;  // May be NULL.
    bool tls;              // On loopback too. Any other address always has it.
    const char *pins_path; // NULL for the user's own file.
} SessionOptions;

// Never blocks. Follow it with viewer_join, or wait for SESSION_CONNECTED and send requests.
void session_open(Session *session, uv_loop_t *loop, const SessionOptions *options,
                  ViewerListener *listener);
// Sends what the viewer has to say. What it says from within its listener is sent anyway.
void session_flush(Session *session);
// After CLOSE_PIN_CHANGED: pins the new certificate and connects again, with the same seat. If the
// pin cannot be saved it fails, and the session stays ended.
bool session_accept_certificate(Session *session, Errors *errors);
// Takes effect at once, but not from within the listener; the session's memory may then go. The
// loop must run a little longer to send what is left and to release its handles.
void session_close(Session *session);
