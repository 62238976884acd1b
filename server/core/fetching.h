// Giving a match's replay, part by part, to those who played in it.
#pragma once

#include "server/core/peer.h"

enum {
    REPLAY_PART_BYTES = 64 * 1024
};

// Answers a REQUEST_REPLAY with the part, or closes the peer with the reason.
void fetching_take(Peer *peer, const Request *request);
