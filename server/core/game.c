// Running a match by the server's clock.
#include "server/core/game.h"

#include "server/core/audience.h"
#include "server/core/lobby.h"
#include "server/core/recording.h"

enum {
    BOT_COMMANDS_PER_TURN = 4
};

static uint64_t clock_tick_of(const Lobby *lobby) {
    return lobby->now_ms * TICKS_PER_SECOND / MS_PER_SECOND;
}

Game *game_create(Room *room, Content *content, Journal *journal) {
    Lobby *lobby = room->lobby;
    Game *game = room->game = NEW(Game);
    game->room = room;
    game->lobby = lobby;
    game->content = content_retain(content);
    game->recording.journal = journal;
    game->clock_tick = clock_tick_of(lobby);
    game->attended_ms = lobby->now_ms;
    game->lane = NO_LANE;
    for (Chair *chair = game->chairs; chair < game->chairs + SEATS_MAX; chair++) {
        chair->seen_ms = lobby->now_ms;
    }
    game->lobby_index = lobby->games.count;
    ARRAY_PUSH(&lobby->games, game);
    return game;
}

static void dismiss_bot(Chair *chair) {
    bot_destroy(chair->bot);
    chair->bot = NULL;
}

static void release_match(Game *game) {
    for (Chair *chair = game->chairs; chair < game->chairs + SEATS_MAX; chair++) {
        dismiss_bot(chair);
    }
    recorder_deinit(&game->recorder);
    content_release(game->content);
}

void game_destroy(Game *game, JournalFate fate) {
    Lobby *lobby = game->lobby;
    Game *last = lobby->games.items[--lobby->games.count];
    lobby->games.items[game->lobby_index] = last;
    last->lobby_index = game->lobby_index;
    lobby->services->store->close(game->recording.journal, fate);
    release_match(game);
    ARRAY_FREE(&game->broadcast.feed.changes);
    ARRAY_FREE(&game->broadcast.frames);
    ARRAY_FREE(&game->spectators);
    ARRAY_FREE(&game->barred);
    game->room->game = NULL;
    free(game);
}

void game_catch_up(Game *game) {
    const View *view = game_view(game);
    uint64_t now = clock_tick_of(game->lobby);
    uint64_t due = now - game->clock_tick;
    game->clock_tick = now;
    int32_t before = view->tick;
    int32_t max_speed = game->lobby->settings.max_speed;
    for (uint64_t i = 0; i < due && i < CATCH_UP_TICKS_MAX; i++) {
        for (int32_t step = 0; step < min32(view_speed(view), max_speed); step++) {
            recorder_step(&game->recorder);
            audience_hear_news(game);
        }
    }
    game->lobby->counters.ticks += (uint64_t)(view->tick - before);
    recording_store(game);
}

Refusal game_order(Game *game, const Order *order) {
    Refusal refusal =
        game->recording.finished ? REFUSAL_WRONG_PHASE : world_check(&game->recorder.world, order);
    if (refusal == REFUSAL_NONE) {
        recorder_note(&game->recorder, order);
        recording_store(game);
        recorder_apply(&game->recorder, order);
        audience_hear_news(game);
        recording_store(game);
    }
    return refusal;
}

static void play_bot(Game *game, int32_t seat) {
    Chair *chair = &game->chairs[seat];
    if (!chair->bot) {
        uint64_t seed = (uint64_t)world_seed(&game->recorder.world);
        chair->bot = bot_create(STRATEGY_EXPERT, game->content, seat, seed);
    }
    Order order = {.seat = seat};
    for (int32_t i = 0;
         i < BOT_COMMANDS_PER_TURN && bot_decide(chair->bot, game_view(game), &order.command) &&
         game_order(game, &order) == REFUSAL_NONE;
         i++) {
    }
}

static void tend_chairs(Game *game) {
    const View *view = game_view(game);
    const LobbySettings *settings = &game->lobby->settings;
    uint64_t now_ms = game->lobby->now_ms;
    int32_t hold_ms =
        view->match.phase == PHASE_LOBBY ? settings->grace_ms : settings->seat_hold_ms;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        Chair *chair = &game->chairs[seat];
        if (view->seats[seat].bot) {
            play_bot(game, seat);
        } else if (chair->bot) {
            dismiss_bot(chair);
        } else if (!chair->peer && seat_is_playing(&view->seats[seat]) &&
                   now_ms - chair->seen_ms >= (uint64_t)hold_ms) {
            game_order(game, &(Order){seat, .command.kind = COMMAND_LEAVE});
        }
    }
}

// The rules have no clock while the match stands still, so they are told when patience runs out.
static void time_the_waiting(Game *game) {
    uint64_t now_ms = game->lobby->now_ms;
    if (!world_is_waiting(&game->recorder.world)) {
        game->waiting_since_ms = 0;
    } else if (game->waiting_since_ms == 0) {
        game->waiting_since_ms = now_ms;
    } else if (now_ms - game->waiting_since_ms >= (uint64_t)game->content->rules.patience_ms) {
        game->waiting_since_ms = 0;
        game_order(game, &(Order){.command.kind = COMMAND_TIME_UP});
    }
}

void game_take_turn(Game *game) {
    game_catch_up(game);
    if (view_host(game_view(game)) != NO_SEAT) {
        tend_chairs(game);
        time_the_waiting(game);
    }
    recording_keep_bounds(game);
    audience_write(game);
}

void game_change_map(Game *game, Content *content) {
    World world;
    world_init(&world, content, world_seed(&game->recorder.world));
    world_keep_seats(&world, &game->recorder.world);
    audience_frame(game);
    content_retain(content);
    release_match(game);
    game->content = content;
    recorder_start(&game->recorder, world, &game->room->label);
    game->recording.stored_bytes = 0;
    recording_store(game);
    audience_brief_all(game);
}
