// Seats.
#include "common/sim/seats.h"

#include "common/sim/economy.h"

static void take(World *world, int32_t index, const Name *name, bool bot) {
    Seat *seat = &world->view.seats[index];
    SeatStatus before = seat->status;
    seat->status = SEAT_PRESENT;
    seat->bot = bot;
    seat->idle = false;
    *edit_name(world, index) = *name;
    world->hidden.seats[index].acted = true;
    if (world->view.match.phase != PHASE_LOBBY && (before == SEAT_EMPTY || before == SEAT_LEFT)) {
        economy_welcome(world, index, before == SEAT_EMPTY);
    }
    if (!bot && !seat_is_playing(&world->view.seats[world->view.match.host])) {
        world->view.match.host = index;
    }
}

static void stand_up(Seat *seat, SeatStatus status) {
    seat->status = status;
    seat->mode = MODE_IDLE;
    seat->vote = VOTE_NONE;
}

static void vacate(World *world, int32_t index) {
    View *view = &world->view;
    Seat *seat = &view->seats[index];
    if (view->match.phase == PHASE_LOBBY) {
        *seat = (Seat){0};
        *edit_name(world, index) = (Name){0};
    } else {
        stand_up(seat, SEAT_LEFT);
        seat->bot = seat->ready = seat->auto_start = false;
    }
    if (view->match.host == index && view_host(view) != NO_SEAT) {
        view->match.host = view_host(view);
    }
}

void seat_join(World *world, const Order *order) {
    take(world, order->seat, &order->name, false);
}

void seat_go_away(World *world, const Order *order) {
    stand_up(&world->view.seats[order->seat], SEAT_AWAY);
}

void seat_leave(World *world, const Order *order) {
    vacate(world, order->seat);
    // Whoever continues the match gets a moment to see where things stand.
    Match *match = &world->view.match;
    if (match->phase == PHASE_BATTLE && match->pause == PAUSE_NONE &&
        view_person_count(&world->view) == 0) {
        match->pause = PAUSE_ASKED;
        match->pauser = order->seat;
    }
}

static void give_to_bot(World *world, int32_t index) {
    take(world, index, &(Name){{'B', 'o', 't', ' ', '1' + index}}, true);
}

void seat_add_bot(World *world, const Order *order) {
    (void)order;
    give_to_bot(world, view_open_seat(&world->view));
}

int32_t world_take_over(World *world, const Name *name) {
    View *view = &world->view;
    int32_t own = NO_SEAT;
    for (int32_t index = 0; index < SEATS_MAX; index++) {
        Seat *seat = &view->seats[index];
        seat->ready = seat->auto_start = false;
        stand_up(seat, seat->status);
        if (seat_is_playing(seat) && own == NO_SEAT) {
            own = index;
        } else if (seat_is_playing(seat)) {
            give_to_bot(world, index);
        }
    }
    own = max32(own, 0);
    take(world, own, name, false);
    bool in_play = view->match.phase == PHASE_BUILD || view->match.phase == PHASE_BATTLE;
    view->match.pause = in_play ? PAUSE_ASKED : PAUSE_NONE;
    view->match.pauser = view->match.host = own;
    view->match.patience_tick = 0;
    view->match.speed = 1;
    return own;
}

void seat_remove_bot(World *world, const Order *order) {
    vacate(world, order->command.other);
}

void seats_suspend(World *world, const Order *order) {
    (void)order;
    for (Seat *seat = world->view.seats; seat < world->view.seats + SEATS_MAX; seat++) {
        if (seat_has_person(seat)) {
            stand_up(seat, SEAT_AWAITED);
        }
    }
    if (world->view.match.pause == PAUSE_NONE) {
        world->view.match.pause = PAUSE_WAITING;
    }
}
