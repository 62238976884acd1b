// The real server core and real viewers, on a virtual clock, network and disk. All that happens
// follows from the seed.
#pragma once

#include "server/core/game.h"
#include "server/core/lobby.h"
#include "tests/support/small_content.h"
#include "tests/support/virtual_client.h"
#include "tests/support/virtual_disk.h"

enum {
    // The clock moves at most this far at once.
    VIRTUAL_STEP_MS = 25
};

// Between calls, any member may be read, and those above `now_ms` changed.
struct VirtualWorld {
    LobbySettings settings; // For the next start.
    Content *maps[SMALL_MAPS];
    bool rough;                         // Reads are split and delayed.
    uint64_t stalled_until_ms;          // The server gets no processor before.
    void (*watch)(VirtualWorld *world); // If set, follows each call that the server survives.
    VirtualDisk disk;

    uint64_t now_ms;
    Random random;
    bool running;
    int32_t lives; // How often the server has been started.
    Services services;
    Lobby lobby;
    Buffer log; // A line an event, with its time and every member but the address.
    ARRAY(VirtualClient *) clients;
    ARRAY(VirtualLink *) links;
    Buffer read;
};

// The server has the default settings and the small maps, and is not started yet.
void virtual_init(VirtualWorld *world, uint64_t seed);
void virtual_deinit(VirtualWorld *world);

// The server may be killed within any of these three: see `disk.writes_to_live`.
void virtual_start(VirtualWorld *world);
void virtual_run(VirtualWorld *world, uint64_t ms);
// As SIGTERM does. Returns whether the server got to the end of it.
bool virtual_stop(VirtualWorld *world);

// As kill -9 does. Each of these may also be given a server that is not running.
void virtual_kill(VirtualWorld *world);
void virtual_cut_power(VirtualWorld *world);

// The room that a client was last welcomed to, or NULL if the server has no such room now.
Room *virtual_room_of(const VirtualClient *client);
Room *virtual_find_room(const VirtualWorld *world, const char *match);
// Whether its view is the server's, but for ticks in which nothing changed.
bool virtual_is_current(const VirtualClient *client);
