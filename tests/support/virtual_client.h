// A real Viewer on a virtual connection. It keeps what it is told, and reconnects by itself.
#pragma once

#include "common/bot/bot.h"
#include "common/wire/viewer.h"
#include "tests/support/virtual_link.h"

enum {
    VIRTUAL_RECONNECT_MS = 500
};

// What the secrets of virtual clients start with, so that a leak can be searched for.
#define TOKEN_MARKER "~token~"
#define ADDRESS_MARKER "198.51.100."

typedef struct {
    int32_t seat;
    int32_t number;
    Command command;
    Refusal refusal;
    int32_t life; // Of the server that answered.
} Answer;

struct VirtualClient {
    Viewer viewer;
    VirtualWorld *world;
    VirtualLink *link; // NULL while it has no connection.
    OriginName origin;
    Token token;
    uint64_t offline_until_ms;
    bool plays; // It asks virtual_client_play at every step.
    Bot *bot;

    int32_t heard[MESSAGE_COUNT];
    int32_t notices[NOTICE_COUNT];
    ARRAY(Answer) answers;
    ARRAY(RoomListing) rooms;
    char chat[CHAT_BYTES]; // The last line.
    Buffer replay;
    uint64_t replay_size;
};

// Each has an address and a token of its own. The world owns it. It is not connected yet.
VirtualClient *virtual_client_create(VirtualWorld *world, const char *password);
void virtual_client_destroy(VirtualClient *client);

// A connection that it still has is left half open.
void virtual_client_connect(VirtualClient *client);
// Connects, if it has not, and asks for a room.
void virtual_client_join(VirtualClient *client, JoinIntent intent, const char *room,
                         const char *name);
// Each ends its connection, and stays away for so long. The second loses what was on its way.
void virtual_client_hang_up(VirtualClient *client, uint64_t away_ms);
void virtual_client_drop(VirtualClient *client, uint64_t away_ms);
// Gives a bot's next command, unless one is unanswered.
void virtual_client_play(VirtualClient *client);

// For the world.
void virtual_client_step(VirtualClient *client);
