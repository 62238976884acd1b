// Accepts connections and makes each one a peer of the lobby.
#pragma once

#include <uv.h>

#include "common/net/address.h"
#include "server/core/lobby.h"
#include "server/io/certificate.h"
#include "server/io/handshakes.h"

enum {
    // Sockets beyond the lobby's limit: those that are being refused, or are closing. When
    // they run out, the one that has been closing for longest makes way.
    SPARE_SOCKETS = 128
};

typedef struct PeerLink PeerLink;

typedef struct {
    uv_tcp_t tcp;
    Lobby *lobby;
    Address address; // As bound.
    size_t sockets;
    Certificate certificate;
    bool requires_tls; // Of loopback too.
    Handshakes handshakes;
    LinkPool pool;
    TAILQ_HEAD(, PeerLink) closing;
    // The answers to one read share a send, or a flood of requests would hold up the loop.
    PeerLink *reading;
    Buffer answers;
} Listener;

// An empty host is every address, IPv4 and IPv6.
// Whether or not it succeeds, listener_stop follows. Nothing is accepted until the loop runs.
bool listener_start(Listener *listener, uv_loop_t *loop, Lobby *lobby, const Address *address,
                    const TlsOptions *tls, const char *state_folder, Errors *errors);
// The connections are the lobby's to close, before the loop goes on.
void listener_stop(Listener *listener);

bool listener_admits_plain(const Listener *listener, const struct sockaddr *peer);
