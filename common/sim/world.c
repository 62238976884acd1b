// The way into a world: its start, its orders and its ticks.
#include "common/sim/world.h"

#include <assert.h>

#include "common/sim/allies.h"
#include "common/sim/economy.h"
#include "common/sim/modes.h"
#include "common/sim/phases.h"
#include "common/sim/seats.h"
#include "common/sim/votes.h"

typedef void CommandAction(World *world, const Order *order);

static CommandAction *const ACTIONS[COMMAND_COUNT] = {
    [COMMAND_JOIN] = seat_join,
    [COMMAND_AWAY] = seat_go_away,
    [COMMAND_LEAVE] = seat_leave,
    [COMMAND_SUSPEND] = seats_suspend,
    [COMMAND_TIME_UP] = votes_time_up,
    [COMMAND_READY] = vote_ready,
    [COMMAND_START] = match_start,
    [COMMAND_DIFFICULTY] = match_set_difficulty,
    [COMMAND_ENDLESS] = match_set_endless,
    [COMMAND_ADD_BOT] = seat_add_bot,
    [COMMAND_REMOVE_BOT] = seat_remove_bot,
    [COMMAND_MODE] = mode_change,
    [COMMAND_BUILD] = ally_build,
    [COMMAND_UPGRADE] = ally_upgrade,
    [COMMAND_SELL] = ally_sell,
    [COMMAND_UNDO] = ally_undo,
    [COMMAND_TARGET] = ally_set_targeting,
    [COMMAND_GIFT] = economy_gift,
    [COMMAND_PAUSE] = vote_pause,
    [COMMAND_RESUME] = vote_resume,
    [COMMAND_SPEED] = vote_speed,
    [COMMAND_AUTO_START] = vote_auto_start,
    [COMMAND_RETRY] = vote_retry,
    [COMMAND_RESIGN] = vote_resign,
};

void world_init(World *world, const Content *content, int32_t seed) {
    assert(seed >= 0);
    *world = (World){.content = content, .hidden.match.seed = seed, .effort_max = UINT64_MAX};
    world->view.match = (Match){
        .speed = 1,
        .difficulty = content->default_difficulty,
        .endless = content->rules.endless,
    };
    traffic_init(&world->traffic, content, &world->view);
    ARRAY_EACH (ally, &content->map.allies) {
        allies_add(world, (Ally){.kind = ally->kind, .cell = ally->cell});
    }
    phase_enter(world, PHASE_LOBBY);
}

void world_keep_seats(World *world, const World *lobby) {
    int32_t last_difficulty = (int32_t)world->content->difficulties.count - 1;
    world->view.match = lobby->view.match;
    world->view.match.difficulty = min32(lobby->view.match.difficulty, last_difficulty);
    memcpy(world->view.seats, lobby->view.seats, sizeof world->view.seats);
    memcpy(world->view.names, lobby->view.names, sizeof world->view.names);
    memcpy(world->hidden.seats, lobby->hidden.seats, sizeof world->hidden.seats);
    votes_clear(world);
    phase_enter(world, PHASE_LOBBY);
}

Refusal world_check(const World *world, const Order *order) {
    Refusal refusal = command_check(&world->view, world->content, order->seat, order->command);
    if (refusal == REFUSAL_INVALID || refusal == REFUSAL_NOT_SEATED) {
        return refusal;
    }
    const SeatState *seat = &world->hidden.seats[order->seat];
    if (order->number != 0 && order->number <= seat->last_command) {
        return REFUSAL_REPEATED;
    }
    if (!phase_accepts(world->view.match.phase, order->command.kind)) {
        return REFUSAL_WRONG_PHASE;
    }
    if (!mode_accepts(world->view.seats[order->seat].mode, order->command)) {
        return REFUSAL_WRONG_MODE;
    }
    return order->command.kind == COMMAND_PAUSE && seat->overruled ? REFUSAL_OVERRULED : refusal;
}

static void begin_news(World *world) {
    words_clear(&world->news);
    edits_begin(&world->edits, &world->view);
}

void world_apply(World *world, const Order *order) {
    begin_news(world);
    SeatState *seat = &world->hidden.seats[order->seat];
    seat->last_command = max32(seat->last_command, order->number);
    if (!COMMAND_SHAPES[order->command.kind].by_server) {
        seat->acted = true;
        world->view.seats[order->seat].idle = false;
    }
    world->effort += (uint64_t)world->view.allies.count + 1;
    ACTIONS[order->command.kind](world, order);
    votes_count(world);
    edits_end(&world->edits, &world->view, &world->news);
}

Refusal world_order(World *world, const Order *order) {
    Refusal refusal = world_check(world, order);
    if (refusal == REFUSAL_NONE) {
        world_apply(world, order);
    }
    return refusal;
}

void world_step(World *world) {
    assert(view_speed(&world->view) > 0);
    begin_news(world);
    match_step(world);
    edits_end(&world->edits, &world->view, &world->news);
}
