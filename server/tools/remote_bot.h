// A bot that plays, or watches, over a real connection until its match ends.
#pragma once

#include "common/bot/bot.h"
#include "common/net/session.h"

enum {
    // Joining sends the content, which is no part of the steady traffic.
    WARM_UP_MS = 5000,
    // Then it votes to go on without those who have not come back after a restart.
    WAITING_MS_MAX = 15000,
    // Then it gives up on a server that has gone.
    RECONNECTING_MS_MAX = 60000,
};

typedef struct {
    SessionOptions session;
    Join join;
    Strategy strategy;
    int32_t speed;     // 0 leaves it alone.
    int32_t teammates; // In the lobby it waits for this many others.
} RemoteBotOptions;

// Counted from the end of the warm-up.
typedef struct {
    uint64_t ms;
    uint64_t bytes;
    uint64_t hits;
    uint64_t spawns;
    uint64_t enemy_ms; // The enemies alive, summed over time.
} Observed;

typedef struct {
    Session session;
    RemoteBotOptions options; // `teammates` may be lowered.
    uv_loop_t *loop;
    Bot *bot;

    // What it has seen.
    Match match;
    bool gave_up;
    ARRAY(int32_t) taken;      // The numbers of the commands that the server said it took.
    ARRAY(uint32_t) answer_us; // From giving each command to seeing its result.
    Observed observed;

    uint64_t asked_ns;
    uint64_t started_ms;
    uint64_t joined_ms;
    uint64_t polled_ms;
    uint64_t unhindered_ms; // When it was last connected, and the match not paused.
    uint64_t connected_ms;
    uint64_t polled_bytes;
    int32_t enemies;
    int32_t speed_refused_wave;
} RemoteBot;

void remote_bot_start(RemoteBot *bot, uv_loop_t *loop, const RemoteBotOptions *options);
// A few times a second, for what waits on time and not on the server.
void remote_bot_poll(RemoteBot *bot);
void remote_bot_leave(RemoteBot *bot);
bool remote_bot_is_done(const RemoteBot *bot);
void remote_bot_deinit(RemoteBot *bot);
