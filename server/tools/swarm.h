// Rooms full of remote bots, on one loop.
#pragma once

#include "server/tools/remote_bot.h"

enum {
    SWARM_CLIENTS_MAX = 50000
};

typedef struct {
    SessionOptions session;
    // With several rooms, they are NAME-1, NAME-2 and so on. NULL makes up a name; spectators then
    // get one more bot, to play for them.
    const char *room;
    int32_t rooms;
    int32_t clients; // In each room.
    bool spectate;
    Strategy strategy;
    int32_t speed;   // 0 leaves it alone.
    int32_t seconds; // 0 plays to the end.
} SwarmOptions;

typedef struct {
    char name[ROOM_BYTES];
    RemoteBot *bots;
    int32_t started;
} SwarmRoom;

typedef struct {
    SwarmOptions options;
    uv_loop_t loop;
    uv_timer_t timer;
    SwarmRoom *rooms;
    int32_t bots_per_room;
    // 1 if spectators were given a player, who is then each room's first bot.
    int32_t extra_players;
    uint64_t start_ms;
    bool leaving;
    bool done;
} Swarm;

void swarm_start(Swarm *swarm, const SwarmOptions *options);
// Waits for something to happen, and deals with it. Returns false once every bot is done.
bool swarm_step(Swarm *swarm);
// Makes every bot leave.
void swarm_leave(Swarm *swarm);
void swarm_deinit(Swarm *swarm);
