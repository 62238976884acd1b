// A room, from its opening to its end. While it sleeps, only this much of it is in memory.
#pragma once

#include "common/replay/record.h"
#include "server/core/peer.h"
#include "server/core/room_keys.h"
#include "server/core/services.h"

typedef struct {
    Phase phase;
    bool paused;
    int32_t tick;
    int32_t wave;
    int32_t allies;
    int32_t players;
    int32_t viewers;
    int32_t spectators;
    bool open; // A newcomer would get a seat.
    char map[LABEL_BYTES];
} RoomStatus;

typedef struct {
    // What it is found by: the name of a public room, and the invite code of a private one.
    char key[ROOM_BYTES];
    char name[ROOM_BYTES]; // Never a secret.
    MatchId id;
    MatchLabel label; // A private room's has no name.
    RoomKeys keys;
    Lobby *lobby;
    size_t lobby_index;
    Game *game;              // NULL while it sleeps.
    RoomStatus asleep;       // As it was when it fell asleep.
    size_t checkpoint_bytes; // Of the record that its journal then ended with.
    Origin *opener;          // May be NULL.
} Room;

// A new room in its lobby phase. `name` is free; NULL makes the room private, and "" has it named.
Room *room_open(Lobby *lobby, const char *name, Origin *opener);
// Counts it among that address's rooms, until it sleeps or ends.
void room_charge_to(Room *room, Origin *opener);
// Puts a room that has its id, label and keys in the lobby's directory.
void room_enlist(Room *room);
// Takes it out again, and frees it. It has no game.
void room_remove(Room *room);

static inline bool room_is_private(const Room *room) {
    return room->keys.invite[0] != '\0';
}

bool room_store_keys(const Room *room, Journal *journal, Errors *errors);

RoomStatus room_status(const Room *room);

// Ends a room that has served its purpose, or puts an empty one to sleep once its time has come.
// Returns whether a replay is being made of it. The room may be gone afterwards.
bool room_settle(Room *room);
// Saves it for the next server, and closes its connections. The room is gone afterwards.
void room_suspend(Room *room);
// It stays awake if it cannot be saved.
void room_save_and_sleep(Room *room);
// For a room whose journal already ends with a checkpoint of that size.
void room_sleep(Room *room, size_t checkpoint_bytes);
