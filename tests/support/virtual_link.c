// Virtual connections.
#include "tests/support/virtual_link.h"

#include "tests/support/virtual_world.h"

enum {
    DELAY_MS_MAX = 150
};

static void send_down(Peer *peer, Bytes bytes) {
    VirtualLink *link = CONTAINER_OF(peer, VirtualLink, peer);
    if (!link->down.ended && !link->world->disk.dead) {
        buffer_append(&link->down.bytes, bytes);
    }
}

static void close_down(Peer *peer) {
    CONTAINER_OF(peer, VirtualLink, peer)->down.ended = true;
}

static const Transport TRANSPORT = {.send = send_down, .close = close_down};

VirtualLink *virtual_link_open(VirtualWorld *world, const OriginName *origin) {
    VirtualLink *link = NEW(VirtualLink);
    *link = (VirtualLink){.world = world, .has_client = true, .life = world->lives};
    ARRAY_PUSH(&world->links, link);
    lobby_connect(&world->lobby, &link->peer, &TRANSPORT, origin, world->now_ms);
    return link;
}

void virtual_link_destroy(VirtualLink *link) {
    ARRAY_FREE(&link->up.bytes);
    ARRAY_FREE(&link->down.bytes);
    free(link);
}

void virtual_link_reset(VirtualLink *link) {
    link->up.bytes.count = link->down.bytes.count = 0;
    link->up.ended = link->down.ended = true;
}

void virtual_link_sever(VirtualLink *link) {
    link->up.held_until_ms = link->down.held_until_ms = NEVER_MS;
}

bool pipe_read(Pipe *pipe, VirtualWorld *world, Buffer *read) {
    size_t size = pipe->bytes.count;
    read->count = 0;
    if (world->now_ms < pipe->held_until_ms) {
        return true;
    }
    if (size == 0) {
        return !pipe->ended;
    }
    if (world->rough && random_chance(&world->random, 40)) {
        size = (size_t)(random_next(&world->random) % size);
        pipe->held_until_ms = world->now_ms + (uint64_t)random_below(&world->random, DELAY_MS_MAX);
    }
    buffer_append(read, (Bytes){pipe->bytes.items, size});
    buffer_consume(&pipe->bytes, size);
    return true;
}
