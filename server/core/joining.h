// From a request to join to a room: finding it, waking it or opening it.
#pragma once

#include "server/core/peer.h"

// The peer ends up in a room, or closed with the reason.
void joining_join(Peer *peer, const Join *join);
// Sends the public rooms, those that wait for players first.
void joining_list(Peer *peer);
