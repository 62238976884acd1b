// What the server does with each frame from a peer.
#pragma once

#include "server/core/peer.h"

// Takes any bytes. A frame that is malformed, or out of place, closes that peer and nothing else.
void requests_take(Peer *peer, Bytes body);
