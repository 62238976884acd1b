// The viewer's side of the protocol, with no socket and no clock: bytes in, events and bytes out.
// The game, the bots and the tests all use this one. It trusts nothing that a server sends.
//
// It outlives its connections. Once it has had a seat, each new connection returns to that seat and
// sends again the commands that were not answered; the server takes none of them twice. If it
// is given another seat, those are refused instead.
#pragma once

#include "common/wire/frame.h"
#include "common/wire/message.h"

enum {
    ACKNOWLEDGE_INTERVAL_MS = 1000,
    // After this long without a byte, even in answer, the connection counts as lost.
    VIEWER_SILENCE_MS_MAX = 10000,
    COMMANDS_UNANSWERED_MAX = 256,
    MAPS_OFFERED_MAX = 64,
};

typedef enum {
    VIEWER_CONTENT,  // `content` is new, and the view is empty until the next VIEWER_FULL.
    VIEWER_FULL,     // The view was replaced: on joining, returning, or after lagging.
    VIEWER_SNAPSHOT, // `message->changes` have been applied to the view.
    VIEWER_ANSWER,   // `command` was taken, and the view shows it, or met with `refusal`.
    VIEWER_MESSAGE,  // A welcome, cursor, ping, chat, notice, room, end of rooms or replay part.
} ViewerEventKind;

// Valid during the call. Texts in messages have been sanitised.
typedef struct {
    ViewerEventKind kind;
    const Message *message;
    Command command;
    Refusal refusal;
} ViewerEvent;

typedef struct Viewer Viewer;

// It may give commands and requests, but not deinit the viewer.
typedef void ViewerListener(Viewer *viewer, const ViewerEvent *event);

typedef struct {
    int32_t number;
    Command command;
} PendingCommand;

typedef struct {
    char name[LABEL_BYTES];
} MapOffer;

// Read freely; change only through the functions.
struct Viewer {
    ViewerListener *listener;
    // The connection's owner may set this, to change the secrets in each request as it is sent.
    void (*disguise)(const Viewer *viewer, Request *request);
    char password[PASSWORD_BYTES];
    bool wants_room;
    Join join;

    bool connected;
    bool in_room; // On this connection: `welcome`, `content` and `view` are current.
    bool was_welcomed;
    Welcome welcome;
    Content *content; // NULL at first. Retain it to keep it past the next VIEWER_CONTENT.
    View view;        // The latest that the server has told.
    ARRAY(MapOffer) maps;
    int32_t map_index;
    ARRAY(PendingCommand) pending;

    // Why the last connection ended, in the server's words if it gave any.
    CloseReason close_reason;
    char close_text[NOTICE_BYTES];

    Buffer outbox; // For the connection's owner to send and empty.
    uint64_t bytes_received;
    int32_t checksums_matched;
    int32_t checksum_mismatches;

    FrameReader frames;
    Decoder decoder;
    int32_t last_number;
    bool leaving;
    uint64_t frame_bytes; // On this connection.
    uint64_t heard_ms;
    uint64_t acknowledged_ms;
};

// `password` may be empty.
void viewer_init(Viewer *viewer, ViewerListener *listener, const char *password);
void viewer_deinit(Viewer *viewer);

// For the connection's owner. The last two return false when the connection must end.
void viewer_connect(Viewer *viewer, uint64_t now_ms);
void viewer_disconnect(Viewer *viewer, CloseReason reason, const char *text);
bool viewer_receive(Viewer *viewer, Bytes bytes, uint64_t now_ms);
// Call it a few times a second.
bool viewer_keep_alive(Viewer *viewer, uint64_t now_ms);
// Whether, being disconnected, it should be given a new connection.
bool viewer_wants_to_return(const Viewer *viewer);

// Once, before or after connecting.
void viewer_join(Viewer *viewer, const Join *join);
// Kept until answered, across connections. Fails if it has no seat, or too many are unanswered.
bool viewer_command(Viewer *viewer, Command command);
// Any other request. Dropped if there is no connection.
void viewer_request(Viewer *viewer, const Request *request);
// Gives up the seat. The server then closes with CLOSE_GOODBYE, once any replay is in its place.
void viewer_leave(Viewer *viewer);
