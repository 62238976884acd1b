// The state table of a seat.
#include "common/sim/modes.h"

#include "common/sim/sets.h"
#include "common/sim/votes.h"

typedef struct {
    CommandSet accepted;
    ModeSet next; // The modes that it may change to.
    void (*enter)(World *world, Seat *seat);
    void (*step)(World *world, Seat *seat);
} ModeState;

static void enter_ask(World *world, Seat *seat) {
    (void)world;
    seat->ready = false;
}

// One who is at the door is waited for only half as long: they may just be changing the volume.
static void step_ask(World *world, Seat *seat) {
    int32_t deadline = world->view.match.patience_tick;
    int32_t half = ticks_of_ms(world->content->rules.patience_ms) / 2;
    if (!seat->idle && deadline > 0 && world->view.tick >= deadline - half) {
        seat->idle = true;
        votes_count(world);
    }
}

#define WORKING_MODES (ONLY(MODE_IDLE) | ONLY(MODE_SELECT) | ONLY(MODE_PLACE) | ONLY(MODE_REMOVE))

// A build or a sale is complete in itself, so every working mode takes it.
static const ModeState MODES[MODE_COUNT] = {
    [MODE_IDLE] = {ALL_COMMANDS, WORKING_MODES | ONLY(MODE_ASK), NULL, NULL},
    [MODE_SELECT] = {ALL_COMMANDS, WORKING_MODES, NULL, NULL},
    [MODE_PLACE] = {ALL_COMMANDS, WORKING_MODES, NULL, NULL},
    [MODE_REMOVE] = {ALL_COMMANDS, WORKING_MODES, NULL, NULL},
    [MODE_ASK] = {SERVER_COMMANDS | ONLY(COMMAND_MODE) | ONLY(COMMAND_PAUSE) |
                      ONLY(COMMAND_RESUME) | ONLY(COMMAND_RESIGN),
                  ONLY(MODE_IDLE), enter_ask, step_ask},
};

bool mode_accepts(SeatMode mode, Command command) {
    return (MODES[mode].accepted & ONLY(command.kind)) &&
           (command.kind != COMMAND_MODE || (MODES[mode].next & ONLY(command.value)));
}

void mode_change(World *world, const Order *order) {
    Seat *seat = &world->view.seats[order->seat];
    seat->mode = (SeatMode)order->command.value;
    if (MODES[seat->mode].enter) {
        MODES[seat->mode].enter(world, seat);
    }
}

void modes_step(World *world) {
    for (Seat *seat = world->view.seats; seat < world->view.seats + SEATS_MAX; seat++) {
        if (MODES[seat->mode].step) {
            MODES[seat->mode].step(world, seat);
        }
    }
}
