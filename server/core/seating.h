// Peers taking and giving up their places in a game.
#pragma once

#include "server/core/game.h"

// Each returns false, with the reason, if the peer cannot come in.
bool seating_seat(Game *game, Peer *peer, const Join *join, const Name *name, CloseReason *reason);
bool seating_spectate(Game *game, Peer *peer, CloseReason *reason);

// `kind` is COMMAND_AWAY or COMMAND_LEAVE. The room is left for the caller, or the next sweep, to
// settle.
void seating_depart(Peer *peer, CommandKind kind);

// Frees a person's seat, and keeps them out for as long as the room is awake.
void seating_kick(Game *game, int32_t seat, CloseReason reason);
// The same for any peer: a player, a spectator or one in no room.
void seating_expel(Peer *peer, CloseReason reason);
