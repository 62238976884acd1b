// The virtual world's loop, and the server's lives in it.
#include "tests/support/virtual_world.h"

#include <assert.h>

#include "common/base/text.h"
#include "server/core/audience.h"
#include "server/core/recovery.h"

enum {
    START_MS = 1000000,
    SECONDS_BEFORE_START = 1700000000,
};

static VirtualWorld *world_of(Services *services) {
    return CONTAINER_OF(services, VirtualWorld, services);
}

static void keep_event(Services *services, const LogEvent *event) {
    const char *members[] = {event->name, event->room, event->player, event->detail};
    Buffer *log = &world_of(services)->log;
    buffer_printf(log, "%s", number_format((int64_t)world_of(services)->now_ms - START_MS, 3).text);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (members[i]) {
            buffer_printf(log, " %s", members[i]);
        }
    }
    ARRAY_PUSH(log, '\n');
}

static uint64_t draw(Services *services) {
    return random_next(&world_of(services)->random);
}

static uint64_t seconds_since_1970(Services *services) {
    return SECONDS_BEFORE_START + world_of(services)->now_ms / MS_PER_SECOND;
}

void virtual_init(VirtualWorld *world, uint64_t seed) {
    *world = (VirtualWorld){
        .settings = LOBBY_DEFAULTS,
        .now_ms = START_MS,
        .random = {seed},
        .services = {.store = &world->disk.store,
                     .log = keep_event,
                     .draw = draw,
                     .seconds_since_1970 = seconds_since_1970},
    };
    virtual_disk_init(&world->disk, random_next(&world->random));
    world->disk.now_ms = world->now_ms;
    for (int32_t map = 0; map < SMALL_MAPS; map++) {
        world->maps[map] = small_content(map, NULL);
    }
}

void virtual_deinit(VirtualWorld *world) {
    virtual_kill(world);
    ARRAY_EACH (client, &world->clients) {
        virtual_client_destroy(*client);
    }
    ARRAY_EACH (link, &world->links) {
        virtual_link_destroy(*link);
    }
    for (int32_t map = 0; map < SMALL_MAPS; map++) {
        content_release(world->maps[map]);
    }
    virtual_disk_deinit(&world->disk);
    ARRAY_FREE(&world->clients);
    ARRAY_FREE(&world->links);
    ARRAY_FREE(&world->log);
    ARRAY_FREE(&world->read);
}

// A killed server still runs to its end, unheard and with no effect, which frees its memory.
static bool end_life(VirtualWorld *world) {
    lobby_stop(&world->lobby, world->now_ms);
    bool survived = !world->disk.dead;
    while (survived && virtual_disk_work(&world->disk, NEVER_MS)) {
    }
    virtual_disk_forget_chores(&world->disk);
    world->disk.writes_to_live = 0;
    world->running = world->disk.dead = false;
    return survived;
}

bool virtual_stop(VirtualWorld *world) {
    assert(world->running);
    return end_life(world);
}

void virtual_kill(VirtualWorld *world) {
    if (world->running) {
        size_t logged = world->log.count;
        world->disk.dead = true;
        end_life(world);
        world->log.count = logged;
    }
}

void virtual_cut_power(VirtualWorld *world) {
    ARRAY_EACH (link, &world->links) {
        if ((*link)->peer.state != PEER_CLOSED) {
            virtual_link_sever(*link);
        }
    }
    virtual_kill(world);
    virtual_disk_cut_power(&world->disk);
    keep_event(&world->services, &(LogEvent){.name = "power_cut"});
}

static void after_call(VirtualWorld *world) {
    if (world->disk.dead) {
        virtual_kill(world);
    } else if (world->watch) {
        world->watch(world);
    }
}

void virtual_start(VirtualWorld *world) {
    assert(!world->running);
    world->running = true;
    world->lives++;
    keep_event(&world->services, &(LogEvent){.name = "started"});
    lobby_init(&world->lobby, &world->services, &world->settings, world->now_ms);
    for (int32_t map = 0; map < SMALL_MAPS; map++) {
        lobby_add_map(&world->lobby, world->maps[map]->map.name, world->maps[map]);
    }
    Errors errors = {0};
    recovery_restore_all(&world->lobby, &errors);
    assert(errors.count == 0);
    after_call(world);
}

static void read_link(VirtualWorld *world, VirtualLink *link) {
    if (!pipe_read(&link->up, world, &world->read)) {
        lobby_disconnect(&link->peer, world->now_ms);
        after_call(world);
    } else if (world->read.count > 0) {
        lobby_receive(&link->peer, buffer_bytes(&world->read), world->now_ms);
        after_call(world);
    }
}

static bool is_serving(const VirtualWorld *world) {
    return world->running && world->now_ms >= world->stalled_until_ms;
}

static void serve(VirtualWorld *world) {
    while (is_serving(world) && lobby_due_ms(&world->lobby) <= world->now_ms) {
        lobby_advance(&world->lobby, world->now_ms);
        after_call(world);
    }
    for (const MatchId *id; (id = virtual_disk_work(&world->disk, world->now_ms));) {
        lobby_archived(&world->lobby, id, world->now_ms);
    }
    for (size_t i = 0; i < world->links.count; i++) {
        VirtualLink *link = world->links.items[i];
        if (link->peer.state != PEER_CLOSED && is_serving(world)) {
            read_link(world, link);
        } else if (link->peer.state == PEER_CLOSED && !link->has_client) {
            virtual_link_destroy(link);
            ARRAY_REMOVE(&world->links, i, 1);
            i--;
        }
    }
}

static uint64_t earlier(uint64_t a_ms, uint64_t b_ms) {
    return a_ms < b_ms ? a_ms : b_ms;
}

void virtual_run(VirtualWorld *world, uint64_t ms) {
    for (uint64_t end_ms = world->now_ms + ms; world->now_ms < end_ms;) {
        uint64_t due_ms = is_serving(world) ? lobby_due_ms(&world->lobby) : NEVER_MS;
        uint64_t next_ms = earlier(earlier(end_ms, due_ms), world->now_ms + VIRTUAL_STEP_MS);
        world->disk.now_ms = world->now_ms = next_ms > world->now_ms ? next_ms : world->now_ms;
        serve(world);
        ARRAY_EACH (client, &world->clients) {
            virtual_client_step(*client);
        }
    }
}

Room *virtual_find_room(const VirtualWorld *world, const char *match) {
    ARRAY_EACH (room, &world->lobby.rooms) {
        if (text_equal((*room)->id.text, match)) {
            return *room;
        }
    }
    return NULL;
}

Room *virtual_room_of(const VirtualClient *client) {
    return virtual_find_room(client->world, client->viewer.welcome.match);
}

bool virtual_is_current(const VirtualClient *client) {
    const Room *room = virtual_room_of(client);
    if (!client->viewer.in_room || !room || !room->game) {
        return false;
    }
    View shown = client->viewer.view;
    int32_t behind = game_view(room->game)->tick - shown.tick;
    shown.tick += behind;
    return behind >= 0 && behind <= 2 * ticks_of_ms(CHECKSUM_INTERVAL_MS) &&
           view_equal(&shown, game_view(room->game));
}
