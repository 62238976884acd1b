// A bot on a connection.
#include "server/tools/remote_bot.h"

#include "common/view/facts.h"
#include "server/io/clock.h"

static bool is_warm(const RemoteBot *bot) {
    return bot->joined_ms > 0 && bot->polled_ms >= bot->joined_ms + WARM_UP_MS;
}

static bool wants_to_resume(const RemoteBot *bot, const View *view, int32_t seat) {
    if (view->seats[seat].vote == VOTE_RESUME) {
        return false;
    }
    // A teammate's pause is theirs to end.
    if (view->match.pause == PAUSE_ASKED && view->match.pauser != seat &&
        seat_has_person(&view->seats[view->match.pauser])) {
        return false;
    }
    return (view->match.pause == PAUSE_ASKED && view->match.pauser == seat) ||
           (view->match.pause != PAUSE_NONE &&
            uv_now(bot->loop) - bot->unhindered_ms >= WAITING_MS_MAX);
}

static bool decide(RemoteBot *bot, Command *command) {
    const Viewer *viewer = &bot->session.viewer;
    const View *view = &viewer->view;
    int32_t speed = min32(bot->options.speed, viewer->welcome.max_speed);
    if (wants_to_resume(bot, view, viewer->welcome.seat)) {
        *command = (Command){.kind = COMMAND_RESUME};
        return true;
    }
    if (speed > 0 && speed != view->match.speed && bot->speed_refused_wave != view->match.wave) {
        *command = (Command){COMMAND_SPEED, .value = speed};
        return true;
    }
    if (view->match.phase == PHASE_LOBBY && view_player_count(view) <= bot->options.teammates) {
        return false;
    }
    return bot_decide(bot->bot, view, command);
}

static void act(RemoteBot *bot) {
    Viewer *viewer = &bot->session.viewer;
    if (!viewer->in_room || viewer->leaving) {
        return;
    }
    bot->match = viewer->view.match;
    if (bot->match.pause == PAUSE_NONE) {
        bot->unhindered_ms = uv_now(bot->loop);
    }
    Command command;
    if (match_is_over(&bot->match)) {
        viewer_leave(viewer);
    } else if (bot->bot && viewer->pending.count == 0 && decide(bot, &command)) {
        bot->asked_ns = uv_hrtime();
        viewer_command(viewer, command);
    }
}

static int32_t count_enemies(const View *view) {
    int32_t count = 0;
    ROWS_EACH (enemy, &view->enemies) {
        count++;
    }
    return count;
}

static void observe(RemoteBot *bot, WordSpan changes) {
    int32_t before = bot->enemies;
    bot->enemies = count_enemies(&bot->session.viewer.view);
    int32_t spawns = bot->enemies - before;
    Change change;
    while (is_warm(bot) && changes_next(&changes, &change)) {
        bot->observed.hits += change.kind == CHANGE_EFFECT;
        spawns += change.kind == CHANGE_REMOVAL && change.table == TABLE_ENEMIES;
    }
    bot->observed.spawns += is_warm(bot) ? (uint64_t)spawns : 0;
}

static void take_answer(RemoteBot *bot, const ViewerEvent *event) {
    ARRAY_PUSH(&bot->answer_us, (uint32_t)((uv_hrtime() - bot->asked_ns) / NS_PER_US));
    if (event->refusal == REFUSAL_NONE) {
        ARRAY_PUSH(&bot->taken, event->message->answer.number);
        act(bot);
    } else if (event->command.kind == COMMAND_SPEED) {
        bot->speed_refused_wave = bot->match.wave;
    }
}

static void on_event(Viewer *viewer, const ViewerEvent *event) {
    RemoteBot *bot = CONTAINER_OF(viewer, RemoteBot, session.viewer);
    if (event->kind == VIEWER_CONTENT || event->kind == VIEWER_FULL) {
        bot_destroy(bot->bot);
        bot->bot = NULL;
    }
    if (event->kind == VIEWER_FULL) {
        uint64_t seed = bytes_read_be32(token_draw().bytes);
        int32_t seat = viewer->welcome.seat;
        bot->bot =
            seat == NO_SEAT ? NULL : bot_create(bot->options.strategy, viewer->content, seat, seed);
        uv_update_time(bot->loop);
        bot->joined_ms = bot->joined_ms ? bot->joined_ms : uv_now(bot->loop);
        bot->unhindered_ms = uv_now(bot->loop);
        bot->enemies = count_enemies(&viewer->view);
        act(bot);
    } else if (event->kind == VIEWER_SNAPSHOT) {
        observe(bot, event->message->changes);
        act(bot);
    } else if (event->kind == VIEWER_ANSWER) {
        take_answer(bot, event);
    }
}

void remote_bot_start(RemoteBot *bot, uv_loop_t *loop, const RemoteBotOptions *options) {
    *bot = (RemoteBot){
        .options = *options,
        .loop = loop,
        .started_ms = uv_now(loop),
        .connected_ms = uv_now(loop),
        .speed_refused_wave = -1,
    };
    session_open(&bot->session, loop, &options->session, on_event);
    viewer_join(&bot->session.viewer, &options->join);
}

void remote_bot_poll(RemoteBot *bot) {
    const Viewer *viewer = &bot->session.viewer;
    uint64_t now_ms = uv_now(bot->loop);
    if (is_warm(bot) && !viewer->leaving) {
        bot->observed.ms += now_ms - bot->polled_ms;
        bot->observed.bytes += viewer->bytes_received - bot->polled_bytes;
        bot->observed.enemy_ms += (uint64_t)bot->enemies * (now_ms - bot->polled_ms);
    }
    bot->polled_ms = now_ms;
    bot->polled_bytes = viewer->bytes_received;
    if (viewer->in_room) {
        bot->connected_ms = now_ms;
    }
    bot->gave_up |= now_ms - bot->connected_ms > RECONNECTING_MS_MAX;
    act(bot);
    session_flush(&bot->session);
}

void remote_bot_leave(RemoteBot *bot) {
    if (!bot->session.viewer.leaving) {
        viewer_leave(&bot->session.viewer);
        session_flush(&bot->session);
    }
}

bool remote_bot_is_done(const RemoteBot *bot) {
    const Viewer *viewer = &bot->session.viewer;
    return bot->session.state == SESSION_ENDED || bot->gave_up ||
           (viewer->leaving && !viewer->connected);
}

void remote_bot_deinit(RemoteBot *bot) {
    bot_destroy(bot->bot);
    session_close(&bot->session);
    ARRAY_FREE(&bot->taken);
    ARRAY_FREE(&bot->answer_us);
}
