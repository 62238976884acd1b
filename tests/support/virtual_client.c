// Virtual clients.
#include "tests/support/virtual_client.h"

#include "common/base/text.h"
#include "tests/support/virtual_world.h"

static void keep_message(VirtualClient *client, const Message *message) {
    if (message->kind == MESSAGE_NOTICE) {
        client->notices[message->notice.kind]++;
    } else if (message->kind == MESSAGE_CHAT) {
        TEXT_COPY(client->chat, message->chat);
    } else if (message->kind == MESSAGE_ROOM) {
        ARRAY_PUSH(&client->rooms, message->room);
    } else if (message->kind == MESSAGE_REPLAY_PART) {
        buffer_append(&client->replay, message->replay.bytes);
        client->replay_size = message->replay.size;
    }
}

static void on_event(Viewer *viewer, const ViewerEvent *event) {
    VirtualClient *client = CONTAINER_OF(viewer, VirtualClient, viewer);
    client->heard[event->message->kind]++;
    if (event->kind == VIEWER_CONTENT || event->kind == VIEWER_FULL) {
        bot_destroy(client->bot);
        client->bot = NULL;
    } else if (event->kind == VIEWER_ANSWER) {
        ARRAY_PUSH(&client->answers, (Answer){viewer->welcome.seat, event->message->answer.number,
                                              event->command, event->refusal, client->link->life});
    } else {
        keep_message(client, event->message);
    }
}

VirtualClient *virtual_client_create(VirtualWorld *world, const char *password) {
    VirtualClient *client = NEW(VirtualClient);
    client->world = world;
    viewer_init(&client->viewer, on_event, password);
    ARRAY_PUSH(&world->clients, client);
    unsigned number = (uint16_t)world->clients.count;
    snprintf(client->origin.text, ORIGIN_BYTES, ADDRESS_MARKER "%u", number);
    snprintf((char *)client->token.bytes, TOKEN_BYTES, TOKEN_MARKER "%u", number);
    return client;
}

void virtual_client_destroy(VirtualClient *client) {
    bot_destroy(client->bot);
    viewer_deinit(&client->viewer);
    ARRAY_FREE(&client->answers);
    ARRAY_FREE(&client->rooms);
    ARRAY_FREE(&client->replay);
    free(client);
}

void virtual_client_hang_up(VirtualClient *client, uint64_t away_ms) {
    if (client->link) {
        client->link->has_client = false;
        client->link->up.ended = true;
        client->link = NULL;
    }
    if (client->viewer.connected) {
        viewer_disconnect(&client->viewer, CLOSE_LOST, "");
    }
    client->offline_until_ms = client->world->now_ms + away_ms;
}

void virtual_client_connect(VirtualClient *client) {
    VirtualWorld *world = client->world;
    if (client->link) {
        virtual_link_sever(client->link);
    }
    virtual_client_hang_up(client, VIRTUAL_RECONNECT_MS);
    if (world->running) {
        client->link = virtual_link_open(world, &client->origin);
        viewer_connect(&client->viewer, world->now_ms);
    } else {
        viewer_disconnect(&client->viewer, CLOSE_UNREACHABLE, "");
    }
}

void virtual_client_join(VirtualClient *client, JoinIntent intent, const char *room,
                         const char *name) {
    if (!client->link) {
        virtual_client_connect(client);
    }
    Join join = {intent, .token = client->token};
    TEXT_COPY(join.room, room);
    TEXT_COPY(join.name, name);
    viewer_join(&client->viewer, &join);
}

void virtual_client_drop(VirtualClient *client, uint64_t away_ms) {
    if (client->link) {
        virtual_link_reset(client->link);
    }
    virtual_client_hang_up(client, away_ms);
}

void virtual_client_play(VirtualClient *client) {
    Viewer *viewer = &client->viewer;
    int32_t seat = viewer->welcome.seat;
    if (!viewer->in_room || viewer->leaving || viewer->pending.count > 0 || seat == NO_SEAT) {
        return;
    }
    if (!client->bot) {
        client->bot = bot_create(STRATEGY_NOVICE, viewer->content, seat, 1);
    }
    Command command;
    if (bot_decide(client->bot, &viewer->view, &command)) {
        viewer_command(viewer, command);
    }
}

void virtual_client_step(VirtualClient *client) {
    VirtualWorld *world = client->world;
    Viewer *viewer = &client->viewer;
    if (!client->link && viewer_wants_to_return(viewer) &&
        world->now_ms >= client->offline_until_ms) {
        virtual_client_connect(client);
    }
    VirtualLink *link = client->link;
    if (!link) {
        return;
    }
    Buffer *read = &world->read;
    if (!pipe_read(&link->down, world, read) ||
        (read->count > 0 && !viewer_receive(viewer, buffer_bytes(read), world->now_ms)) ||
        !viewer_keep_alive(viewer, world->now_ms)) {
        virtual_client_hang_up(client, VIRTUAL_RECONNECT_MS);
        return;
    }
    if (client->plays) {
        virtual_client_play(client);
    }
    if (!link->up.ended) {
        buffer_append(&link->up.bytes, buffer_bytes(&viewer->outbox));
    }
    viewer->outbox.count = 0;
}
