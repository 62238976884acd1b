// Accepts connections and makes each one a peer of the lobby.
#pragma once

#include <uv.h>

#include "common/net/address.h"
#include "server/core/lobby.h"

enum {
    // Sockets beyond the lobby's limit: those that are being refused, or are closing.
    SPARE_SOCKETS = 128
};

typedef struct {
    uv_tcp_t tcp;
    Lobby *lobby;
    Address address; // As bound.
    size_t sockets;
} Listener;

// Whether or not it succeeds, listener_stop follows. Nothing is accepted until the loop runs.
bool listener_start(Listener *listener, uv_loop_t *loop, Lobby *lobby, const Address *address,
                    Errors *errors);
// The connections are the lobby's to close.
void listener_stop(Listener *listener);
