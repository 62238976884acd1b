// A connection between a virtual client and the server: a pipe each way.
#pragma once

#include "common/base/random.h"
#include "server/core/peer.h"

#define NEVER_MS (UINT64_MAX / 2)

typedef struct VirtualWorld VirtualWorld;
typedef struct VirtualClient VirtualClient;

typedef struct {
    Buffer bytes;
    bool ended;             // The reader learns of it after the bytes.
    uint64_t held_until_ms; // Nothing arrives before.
} Pipe;

// The world owns it, and frees it when both ends have let go.
typedef struct {
    Peer peer;
    VirtualWorld *world;
    bool has_client;
    int32_t life; // Of the server that accepted it.
    Pipe up;
    Pipe down;
} VirtualLink;

// The server is running.
VirtualLink *virtual_link_open(VirtualWorld *world, const OriginName *origin);
void virtual_link_destroy(VirtualLink *link);

// What is on its way is lost, and both ends are told.
void virtual_link_reset(VirtualLink *link);
// Nothing more arrives, and neither end is told.
void virtual_link_sever(VirtualLink *link);

// Moves what has arrived into `read`; on a rough network that is a part, or nothing. Returns false
// once the pipe has ended.
bool pipe_read(Pipe *pipe, VirtualWorld *world, Buffer *read);
