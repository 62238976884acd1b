// Steps in the virtual world.
#include "tests/server/core/harness.h"

#include "common/base/text.h"

// Each test is a process of its own.
static VirtualWorld the_world;

static void close_world(void) {
    virtual_deinit(&the_world);
}

VirtualWorld *harness_open(void) {
    virtual_init(&the_world, 1);
    atexit(close_world);
    virtual_start(&the_world);
    return &the_world;
}

void harness_restart(VirtualWorld *world) {
    cr_assert(virtual_stop(world));
    virtual_start(world);
}

void harness_settle(VirtualWorld *world) {
    virtual_run(world, VIRTUAL_RECONNECT_MS / 2);
}

VirtualClient *harness_connect(VirtualWorld *world, const char *password) {
    VirtualClient *client = virtual_client_create(world, password);
    virtual_client_connect(client);
    harness_settle(world);
    return client;
}

VirtualClient *harness_enter(VirtualClient *client, JoinIntent intent, const char *room) {
    char *name = text_format("Player %zu", client->world->clients.count);
    virtual_client_join(client, intent, room, name);
    free(name);
    harness_settle(client->world);
    return client;
}

VirtualClient *harness_join(VirtualWorld *world, JoinIntent intent, const char *room) {
    return harness_enter(virtual_client_create(world, ""), intent, room);
}

Refusal harness_command(VirtualClient *client, Command command) {
    cr_assert(viewer_command(&client->viewer, command));
    RUN_UNTIL(client->world, client->viewer.pending.count == 0);
    return client->answers.items[client->answers.count - 1].refusal;
}

void harness_request(VirtualClient *client, Request request) {
    viewer_request(&client->viewer, &request);
    harness_settle(client->world);
}

void harness_flood(VirtualClient *client, Request request, int32_t count) {
    Buffer frames = {0};
    for (int32_t i = 0; i < count; i++) {
        request_write(&request, &frames);
    }
    lobby_receive(&client->link->peer, buffer_bytes(&frames), client->world->now_ms);
    ARRAY_FREE(&frames);
    harness_settle(client->world);
}

void harness_leave(VirtualClient *client) {
    viewer_leave(&client->viewer);
    RUN_UNTIL(client->world, !client->link);
    assert_closed(client, CLOSE_GOODBYE);
}

void harness_await_return(VirtualClient *client) {
    int32_t welcomes = client->heard[MESSAGE_WELCOME];
    RUN_UNTIL(client->world, client->heard[MESSAGE_WELCOME] > welcomes);
    harness_settle(client->world);
}

VirtualClient *harness_start(VirtualWorld *world, const char *room) {
    VirtualClient *client = harness_join(world, JOIN_CREATE, room);
    cr_assert_eq(harness_command(client, (Command){.kind = COMMAND_START}), REFUSAL_NONE);
    return client;
}

VirtualClient *harness_battle(VirtualWorld *world, const char *room, int32_t players,
                              int32_t wave) {
    size_t first = world->clients.count;
    for (int32_t i = 0; i < players; i++) {
        harness_join(world, JOIN_OPEN, room);
    }
    for (size_t i = first; i < world->clients.count; i++) {
        world->clients.items[i]->plays = true;
    }
    VirtualClient *host = world->clients.items[first];
    RUN_UNTIL(world, host->viewer.view.match.wave == wave);
    virtual_run(world, SECONDS(1));
    cr_assert_eq(host->viewer.view.match.phase, PHASE_BATTLE);
    return host;
}

const World *harness_world(const VirtualClient *client) {
    const Room *room = virtual_room_of(client);
    cr_assert(room && room->game, "its room is not awake");
    return &room->game->recorder.world;
}

VirtualFiles *harness_files(const VirtualClient *client) {
    return virtual_disk_files(&client->world->disk, client->viewer.welcome.match);
}

Verdict harness_finish(VirtualClient *client) {
    VirtualWorld *world = client->world;
    RUN_UNTIL(world, client->viewer.view.match.phase == PHASE_VICTORY);
    const Room *room = virtual_room_of(client);
    ARRAY_EACH (other, &world->clients) {
        cr_assert_eq((*other)->viewer.checksum_mismatches, 0);
        if ((*other)->viewer.in_room && virtual_room_of(*other) == room) {
            viewer_leave(&(*other)->viewer);
        }
    }
    const Buffer *file = &harness_files(client)->replay;
    RUN_UNTIL(world, file->count > 0);
    Errors errors = {0};
    Replay replay;
    replay_open(&replay, (Source){"replay", buffer_bytes(file)}, &errors);
    assert_no_errors(&errors);
    cr_assert(replay.complete);
    Verdict verdict = replay_verify(&replay, RERUN_EFFORT_MAX).verdict;
    replay_close(&replay);
    return verdict;
}

void harness_assert_in_room(const VirtualClient *client, int line) {
    cr_assert(client->viewer.in_room, "line %d: it is in no room; last closed as %s", line,
              CLOSE_TEXTS[client->viewer.close_reason].name);
}

void harness_assert_closed(const VirtualClient *client, CloseReason reason, int line) {
    const Viewer *viewer = &client->viewer;
    cr_assert(!viewer->connected, "line %d: it is still connected", line);
    cr_assert_eq(viewer->close_reason, reason, "line %d: closed as %s, not %s", line,
                 CLOSE_TEXTS[viewer->close_reason].name, CLOSE_TEXTS[reason].name);
    cr_assert_str_not_empty(viewer->close_text, "line %d: it was given no reason", line);
}

void assert_logged(VirtualWorld *world, const char *text) {
    assert_contains(buffer_text(&world->log), text);
}
