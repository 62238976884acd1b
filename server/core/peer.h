// One connection, as the core sees it.
#pragma once

#include "common/wire/frame.h"
#include "common/wire/message.h"
#include "server/core/origins.h"

typedef struct Lobby Lobby;
typedef struct Game Game;
typedef struct Peer Peer;

// Neither calls back into the core. A send that fails is reported later, as a disconnection.
typedef struct {
    void (*send)(Peer *peer, Bytes bytes);
    // Ends the connection once what was sent has gone. The core has forgotten the peer by then.
    void (*close)(Peer *peer);
} Transport;

typedef enum {
    PEER_CLOSED,
    PEER_NEW,
    PEER_GREETED,
    PEER_IN_ROOM,
    PEER_PARTING, // It has left, and hears goodbye once its match's replay is in place.
} PeerState;

// Its owner embeds it. It may set the two members after `transport` once it has connected, and
// leaves the rest to the core.
struct Peer {
    const Transport *transport;
    // If set, turns the server's password into what this peer must send for it.
    void (*prove_password)(Peer *peer, char password[PASSWORD_BYTES]);
    size_t queued_bytes; // Sent, and still in this process's memory as of the last read.
    Lobby *lobby;
    Game *game;
    uint64_t broadcast_offset; // How much of its game's broadcast it has been given.
    uint64_t bytes_sent;
    // It has yet to acknowledge these bytes, which had been sent by this time.
    uint64_t owed_bytes;
    uint64_t owed_since_ms;
    uint64_t acknowledged_bytes;
    bool lagging;

    PeerState state;
    int32_t seat;
    uint64_t heard_ms;
    uint64_t freshness; // Of two peers with one token, the higher is the one in use.
    Origin *origin;
    size_t lobby_index;
    size_t spectator_index;
    Hash parting_match;
    FrameReader frames;
    Allowance frame_allowance;
    Allowance chat_allowance;
    int32_t replay_parts_asked; // In this read.
};

void peer_send(Peer *peer, Bytes bytes);
void peer_send_message(Peer *peer, const Message *message);

// Tells it why, and ends the connection. A seat that it had is kept for it. `text` may be NULL.
void peer_close(Peer *peer, CloseReason reason, const char *text);
// The same, for a connection that is already gone.
void peer_forget(Peer *peer);
