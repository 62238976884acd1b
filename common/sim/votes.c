// Readiness, pauses, speed and votes.
#include "common/sim/votes.h"

#include "common/sim/economy.h"
#include "common/sim/phases.h"
#include "common/sim/retry.h"

static bool is_half(const Ballot *ballot, int32_t count) {
    return count > 0 && count >= ballot_half(ballot);
}

static bool is_all(const Ballot *ballot, int32_t count) {
    return count > 0 && count == ballot->voters;
}

static bool has_agreed(const View *view, const Seat *seat) {
    bool readiness_counts = view->match.pause == PAUSE_NONE;
    return seat->vote != VOTE_NONE || (seat->ready && readiness_counts);
}

bool world_is_waiting(const World *world) {
    const View *view = &world->view;
    for (const Seat *seat = view->seats; seat < view->seats + SEATS_MAX; seat++) {
        if (seat_has_voter(seat) && has_agreed(view, seat)) {
            return view_speed(view) == 0;
        }
    }
    return false;
}

void vote_ready(World *world, const Order *order) {
    Seat *seat = &world->view.seats[order->seat];
    seat->ready = order->command.value;
    seat->auto_start &= seat->ready;
}

void vote_auto_start(World *world, const Order *order) {
    world->view.seats[order->seat].auto_start = order->command.value;
}

void votes_auto_start(World *world) {
    bool changed = false;
    for (Seat *seat = world->view.seats; seat < world->view.seats + SEATS_MAX; seat++) {
        if (seat->auto_start && !seat->ready && seat_has_voter(seat) && seat->mode != MODE_ASK) {
            seat->ready = changed = true;
        }
    }
    if (changed) {
        votes_count(world);
    }
}

void vote_pause(World *world, const Order *order) {
    world->view.match.pause = PAUSE_ASKED;
    world->view.match.pauser = order->seat;
}

void votes_end_pause(World *world) {
    world->view.match.pause = PAUSE_NONE;
    world->view.match.pauser = 0;
    for (Seat *seat = world->view.seats; seat < world->view.seats + SEATS_MAX; seat++) {
        seat->status = seat->status == SEAT_AWAITED ? SEAT_AWAY : seat->status;
        seat->vote = seat->vote == VOTE_RESUME ? VOTE_NONE : seat->vote;
    }
}

void vote_resume(World *world, const Order *order) {
    const Match *match = &world->view.match;
    if (match->pause == PAUSE_ASKED && match->pauser == order->seat) {
        votes_end_pause(world);
    } else {
        world->view.seats[order->seat].vote = VOTE_RESUME;
    }
}

void vote_speed(World *world, const Order *order) {
    int32_t speed = order->command.value;
    world->view.seats[order->seat].speed_limit = speed < world->view.match.speed ? speed : 0;
    world->view.match.speed = speed;
}

void vote_retry(World *world, const Order *order) {
    world->view.seats[order->seat].vote = VOTE_RETRY;
}

void vote_resign(World *world, const Order *order) {
    world->view.seats[order->seat].vote = order->command.value ? VOTE_RESIGN : VOTE_NONE;
}

static void start_waiting(World *world) {
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        world->hidden.seats[seat].acted = false;
    }
}

void votes_pass_over_idle(World *world) {
    for (int32_t i = 0; i < SEATS_MAX; i++) {
        Seat *seat = &world->view.seats[i];
        if (seat_has_voter(seat) && !has_agreed(&world->view, seat) &&
            !world->hidden.seats[i].acted) {
            seat->idle = true;
        }
    }
    start_waiting(world);
}

void votes_time_up(World *world, const Order *order) {
    (void)order;
    votes_pass_over_idle(world);
}

void votes_clear(World *world) {
    world->view.match.patience_tick = 0;
    for (int32_t i = 0; i < SEATS_MAX; i++) {
        Seat *seat = &world->view.seats[i];
        seat->ready = false;
        seat->vote = VOTE_NONE;
        world->hidden.seats[i].overruled = false;
    }
}

void votes_lift_speed_limits(World *world) {
    for (Seat *seat = world->view.seats; seat < world->view.seats + SEATS_MAX; seat++) {
        seat->speed_limit = 0;
    }
}

static void count_pause(World *world, const Ballot *ballot) {
    const Match *match = &world->view.match;
    if (match->pause == PAUSE_WAITING && ballot->awaited == 0) {
        votes_end_pause(world);
    } else if (match->pause != PAUSE_NONE && is_half(ballot, ballot->votes[VOTE_RESUME])) {
        world->hidden.seats[match->pauser].overruled |= match->pause == PAUSE_ASKED;
        votes_end_pause(world);
    }
}

static void count_readiness(World *world, const Ballot *ballot) {
    Match *match = &world->view.match;
    if (is_all(ballot, ballot->ready) && match->pause == PAUSE_NONE) {
        if (match->phase == PHASE_LOBBY) {
            match_begin(world);
            return;
        }
        if (match->phase == PHASE_BATTLE && match->wave > 0) {
            economy_earn(world, view_early_bonus(&world->view, world->content), match->wave);
            world->effort += (uint64_t)world->view.enemies.count;
        }
        match_start_wave(world);
    } else if (ballot->ready == 0) {
        match->patience_tick = 0;
    } else if (match->phase == PHASE_BUILD && match->patience_tick == 0) {
        match->patience_tick = world->view.tick + ticks_of_ms(world->content->rules.patience_ms);
        start_waiting(world);
    }
}

void votes_count(World *world) {
    Ballot ballot = ballot_of(&world->view);
    count_pause(world, &ballot);
    if (match_is_over(&world->view.match)) {
        if (is_half(&ballot, ballot.votes[VOTE_RETRY])) {
            retry_restore(world);
        }
    } else if (is_all(&ballot, ballot.votes[VOTE_RESIGN])) {
        if (world->view.match.phase == PHASE_BUILD) {
            retry_save(world);
        }
        phase_enter(world, PHASE_DEFEAT);
    } else {
        count_readiness(world, &ballot);
    }
}
