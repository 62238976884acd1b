// Starting many bots, and seeing them through.
#include "server/tools/swarm.h"

#include "common/base/number.h"
#include "common/base/text.h"

enum {
    POLL_MS = 100,
    // More at once would overflow the server's queue of connections.
    JOINING_MAX = 400,
};

static bool is_joining(const RemoteBot *bot) {
    return bot->joined_ms == 0 && !remote_bot_is_done(bot);
}

static void start_bot(Swarm *swarm, SwarmRoom *room) {
    const SwarmOptions *options = &swarm->options;
    int32_t index = room->started++;
    bool watches = options->spectate && index >= swarm->extra_players;
    RemoteBotOptions bot = {
        .session = options->session,
        .join = {.intent = watches ? JOIN_SPECTATE : JOIN_OPEN, .token = token_draw()},
        .strategy = options->strategy,
        .speed = index == 0 ? options->speed : 0,
        .teammates = options->spectate ? 0 : options->clients - 1,
    };
    TEXT_COPY(bot.join.room, room->name);
    snprintf(bot.join.name, sizeof bot.join.name, "Bot %d", index + 1);
    remote_bot_start(&room->bots[index], &swarm->loop, &bot);
}

static void start_bots(Swarm *swarm, int32_t joining) {
    for (SwarmRoom *room = swarm->rooms; room < swarm->rooms + swarm->options.rooms; room++) {
        while (room->started < swarm->bots_per_room && joining < JOINING_MAX &&
               !(swarm->extra_players && room->started == 1 && is_joining(room->bots))) {
            start_bot(swarm, room);
            joining++;
        }
    }
}

// Returns how many of its bots are not done.
static int32_t poll_room(const Swarm *swarm, SwarmRoom *room, int32_t *joining) {
    int32_t left = swarm->leaving ? 0 : swarm->bots_per_room - room->started;
    for (RemoteBot *bot = room->bots; bot < room->bots + room->started; bot++) {
        left += !remote_bot_is_done(bot);
        *joining += is_joining(bot);
    }
    for (RemoteBot *bot = room->bots; bot < room->bots + room->started; bot++) {
        // Nobody waits for a bot that was turned away.
        bot->options.teammates = min32(bot->options.teammates, left - 1);
        if (!remote_bot_is_done(bot)) {
            remote_bot_poll(bot);
        }
    }
    return left;
}

static void on_timer(uv_timer_t *timer) {
    Swarm *swarm = CONTAINER_OF(timer, Swarm, timer);
    int32_t left = 0;
    int32_t joining = 0;
    for (SwarmRoom *room = swarm->rooms; room < swarm->rooms + swarm->options.rooms; room++) {
        left += poll_room(swarm, room, &joining);
    }
    swarm->done = left == 0;
    if (swarm->done) {
        uv_stop(&swarm->loop);
    }
    uint64_t limit_ms = (uint64_t)swarm->options.seconds * MS_PER_SECOND;
    if (limit_ms > 0 && uv_now(&swarm->loop) - swarm->start_ms >= limit_ms) {
        swarm_leave(swarm);
    }
    if (!swarm->leaving) {
        start_bots(swarm, joining);
    }
}

void swarm_start(Swarm *swarm, const SwarmOptions *options) {
    *swarm = (Swarm){.options = *options, .rooms = NEW_ARRAY(SwarmRoom, (size_t)options->rooms)};
    swarm->extra_players = options->spectate && !options->room;
    swarm->bots_per_room = options->clients + swarm->extra_players;
    char *name = options->room ? text_format("%s", options->room)
                               : text_format("bots-%06x", bytes_read_be32(token_draw().bytes) >> 8);
    for (int32_t i = 0; i < options->rooms; i++) {
        SwarmRoom *room = &swarm->rooms[i];
        char *numbered = text_format("%s-%d", name, i + 1);
        TEXT_COPY(room->name, options->rooms > 1 ? numbered : name);
        free(numbered);
        room->bots = NEW_ARRAY(RemoteBot, (size_t)swarm->bots_per_room);
    }
    free(name);
    uv_loop_init(&swarm->loop);
    swarm->start_ms = uv_now(&swarm->loop);
    uv_timer_init(&swarm->loop, &swarm->timer);
    uv_timer_start(&swarm->timer, on_timer, 0, POLL_MS);
}

bool swarm_step(Swarm *swarm) {
    uv_run(&swarm->loop, UV_RUN_ONCE);
    return !swarm->done;
}

void swarm_leave(Swarm *swarm) {
    swarm->leaving = true;
    for (SwarmRoom *room = swarm->rooms; room < swarm->rooms + swarm->options.rooms; room++) {
        for (RemoteBot *bot = room->bots; bot < room->bots + room->started; bot++) {
            if (!remote_bot_is_done(bot)) {
                remote_bot_leave(bot);
            }
        }
    }
}

void swarm_deinit(Swarm *swarm) {
    for (SwarmRoom *room = swarm->rooms; room < swarm->rooms + swarm->options.rooms; room++) {
        for (RemoteBot *bot = room->bots; bot < room->bots + room->started; bot++) {
            remote_bot_deinit(bot);
        }
        free(room->bots);
    }
    free(swarm->rooms);
    uv_close((uv_handle_t *)&swarm->timer, NULL);
    uv_run(&swarm->loop, UV_RUN_DEFAULT);
    uv_loop_close(&swarm->loop);
}
