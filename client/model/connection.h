// The game's one connection to a server, as scenes see it. The platform implements it, and polls
// it each frame whatever the scene. Nothing here waits for the network.
//
//     connection->calls->open(connection, &(Destination){.address = "localhost"});
//     viewer_join(connection->viewer, &join);
//
// What is said through the viewer goes out at the next poll.
#pragma once

#include "client/model/download.h"
#include "client/model/live_match.h"
#include "client/model/memo.h"

enum {
    FAILURE_BYTES = 512,
    FINGERPRINT_BYTES = 65,
};

typedef enum {
    CONNECTION_CLOSED,
    CONNECTION_CONNECTING,
    CONNECTION_CONNECTED,    // See the viewer's `in_room` for whether a match can be shown.
    CONNECTION_RECONNECTING, // It had a room, and keeps trying to return.
    CONNECTION_ENDED,        // See the viewer's `close_reason` and `close_text`.
} ConnectionState;

typedef struct {
    const char *address;  // HOST[:PORT], or NULL to play alone on the embedded server.
    const char *password; // May be NULL.
    bool tls;             // On loopback too; any other server always gets it.
    int32_t solo_folder;  // The embedded server's state folder, from 1; 0 for any that is free.
} Destination;

// One of the player's saved packs, which the embedded server cannot offer.
typedef struct {
    char name[LABEL_BYTES]; // Empty if there is none.
    ErrorText first_error;
} BrokenPack;

typedef struct Connection Connection;

typedef struct {
    // Closes it first. Fails, leaving it closed with `failure` set, if the address makes no sense
    // or the embedded server cannot start.
    bool (*open)(Connection *connection, const Destination *destination);
    // The seat is kept, unless viewer_leave gave it up. The embedded server saves and stops.
    void (*close)(Connection *connection);
    // A new secret for a Join.
    Token (*draw_token)(void);
    // After CLOSE_PIN_CHANGED: pins the new certificate and connects again.
    bool (*accept_certificate)(Connection *connection, Errors *errors);
    // Closes it, and saves that moment as a solo match that `join` returns to. Gives the match's
    // solo folder, or 0 with `failure` set.
    int32_t (*adopt)(Connection *connection, const Replay *replay, int32_t tick, const Join *join);
} ConnectionCalls;

struct Connection {
    const ConnectionCalls *calls;
    ConnectionState state;
    bool solo;
    int32_t solo_folder;
    BrokenPack broken_pack;
    char address[ADDRESS_BYTES]; // In one spelling, however it was typed; empty if solo.
    // After CLOSE_PIN_CHANGED: the fingerprints of the server's certificate, and of its last.
    char certificate[FINGERPRINT_BYTES], pinned[FINGERPRINT_BYTES];
    Download download;
    Viewer *viewer; // Never NULL; empty while closed.
    LiveMatch live;
    ARRAY(RoomListing) rooms; // The last whole answer to a REQUEST_LIST.
    int32_t room_lists;       // How many such answers have come since it was opened.
    char failure[FAILURE_BYTES];
};

// Whether there is a match to show, though the connection may be lost for the moment.
static inline bool connection_has_match(const Connection *connection) {
    return connection->live.theatre.content != NULL;
}

static inline bool viewer_is_host(const Viewer *viewer) {
    return viewer->welcome.seat != NO_SEAT && viewer->welcome.seat == view_host(&viewer->view);
}
