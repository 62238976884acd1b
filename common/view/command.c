// The commands' shapes, and the checks that need only a view.
#include "common/view/command.h"

#include "common/view/facts.h"

struct CommandCase {
    const View *view;
    const Content *content;
    int32_t seat;
    Command command;
};

static Refusal unless(bool fine, Refusal refusal) {
    return fine ? REFUSAL_NONE : refusal;
}

static Refusal check_price(const CommandCase *given, int32_t price) {
    return unless(given->view->seats[given->seat].gold >= price, REFUSAL_TOO_DEAR);
}

static Refusal check_join(const CommandCase *given) {
    return unless(!seat_has_person(&given->view->seats[given->seat]), REFUSAL_NO_FREE_SEAT);
}

static Refusal check_away(const CommandCase *given) {
    return unless(seat_has_person(&given->view->seats[given->seat]), REFUSAL_NO_SUCH_PLAYER);
}

static Refusal check_leave(const CommandCase *given) {
    return unless(seat_is_playing(&given->view->seats[given->seat]), REFUSAL_NO_SUCH_PLAYER);
}

static Refusal check_ready(const CommandCase *given) {
    const Match *match = &given->view->match;
    if (match->phase != PHASE_BATTLE || !given->command.value) {
        return REFUSAL_NONE;
    }
    if (match->wave >= view_last_wave(given->view, given->content)) {
        return REFUSAL_LAST_WAVE;
    }
    return unless(!match->spawning, REFUSAL_STILL_SPAWNING);
}

static Refusal check_host(const CommandCase *given) {
    return unless(view_host(given->view) == given->seat, REFUSAL_NOT_HOST);
}

static Refusal check_add_bot(const CommandCase *given) {
    return view_open_seat(given->view) == NO_SEAT ? REFUSAL_NO_FREE_SEAT : check_host(given);
}

static Refusal check_remove_bot(const CommandCase *given) {
    return given->view->seats[given->command.other].bot ? check_host(given)
                                                        : REFUSAL_NO_SUCH_PLAYER;
}

static Refusal check_build(const CommandCase *given) {
    const AllyKind *kind = &given->content->allies.items[given->command.value];
    if (kind->parent != NO_KIND) {
        return REFUSAL_INVALID;
    }
    if (map_tile(&given->content->map, given->command.cell) != TILE_SITE) {
        return REFUSAL_NOT_A_SITE;
    }
    if (view_ally_at(given->view, given->command.cell) != NO_SLOT) {
        return REFUSAL_OCCUPIED;
    }
    if (ROWS_FREE_SLOT(&given->view->allies, 0) == ALLIES_MAX) {
        return REFUSAL_TOO_MANY_ALLIES;
    }
    return check_price(given, kind->cost);
}

static Refusal check_own_ally(const CommandCase *given) {
    int32_t slot = view_ally_at(given->view, given->command.cell);
    if (slot == NO_SLOT) {
        return REFUSAL_NO_ALLY;
    }
    const Ally *ally = &given->view->allies.items[slot];
    if (ally->owner != given->seat) {
        return REFUSAL_NOT_OWNER;
    }
    if (given->command.kind == COMMAND_UPGRADE) {
        const AllyKind *upgrade = &given->content->allies.items[given->command.value];
        return upgrade->parent == ally->kind ? check_price(given, upgrade->cost)
                                             : REFUSAL_NO_SUCH_UPGRADE;
    }
    return unless(given->command.kind != COMMAND_UNDO || ally->undoable > 0,
                  REFUSAL_NOTHING_TO_UNDO);
}

static Refusal check_gift(const CommandCase *given) {
    if (given->command.other == given->seat ||
        !seat_is_playing(&given->view->seats[given->command.other])) {
        return REFUSAL_NO_SUCH_PLAYER;
    }
    return check_price(given, given->command.value);
}

static Refusal check_pause(const CommandCase *given) {
    return unless(given->view->match.pause == PAUSE_NONE, REFUSAL_PAUSED);
}

static Refusal check_resume(const CommandCase *given) {
    return unless(given->view->match.pause != PAUSE_NONE, REFUSAL_NOT_PAUSED);
}

static Refusal check_speed(const CommandCase *given) {
    for (int32_t other = 0; other < SEATS_MAX; other++) {
        const Seat *seat = &given->view->seats[other];
        if (other != given->seat && seat_has_voter(seat) && seat->speed_limit > 0 &&
            seat->speed_limit < given->command.value) {
            return REFUSAL_SLOWED;
        }
    }
    return unless(given->command.value <= SPEED_MAX, REFUSAL_TOO_FAST);
}

const CommandShape COMMAND_SHAPES[COMMAND_COUNT] = {
    [COMMAND_JOIN] = {"join", .by_server = true, .check = check_join},
    [COMMAND_AWAY] = {"away", .by_server = true, .check = check_away},
    [COMMAND_LEAVE] = {"leave", .by_server = true, .check = check_leave},
    [COMMAND_SUSPEND] = {"suspend", .by_server = true},
    [COMMAND_TIME_UP] = {"time_up", .by_server = true},
    [COMMAND_READY] = {"ready", .value = VALUE_FLAG, .check = check_ready},
    [COMMAND_START] = {"start", .check = check_host},
    [COMMAND_DIFFICULTY] = {"difficulty", .value = VALUE_DIFFICULTY, .check = check_host},
    [COMMAND_ENDLESS] = {"endless", .value = VALUE_FLAG, .check = check_host},
    [COMMAND_ADD_BOT] = {"add_bot", .check = check_add_bot},
    [COMMAND_REMOVE_BOT] = {"remove_bot", .has_other = true, .check = check_remove_bot},
    [COMMAND_MODE] = {"mode", .value = VALUE_MODE},
    [COMMAND_BUILD] = {"build", .value = VALUE_ALLY, .has_cell = true, .check = check_build},
    [COMMAND_UPGRADE] = {"upgrade", .value = VALUE_ALLY, .has_cell = true, .check = check_own_ally},
    [COMMAND_SELL] = {"sell", .has_cell = true, .check = check_own_ally},
    [COMMAND_UNDO] = {"undo", .has_cell = true, .check = check_own_ally},
    [COMMAND_TARGET] = {"target", .value = VALUE_TARGETING, .has_cell = true,
                        .check = check_own_ally},
    [COMMAND_GIFT] = {"gift", .value = VALUE_NUMBER, .has_other = true, .check = check_gift},
    [COMMAND_PAUSE] = {"pause", .check = check_pause},
    [COMMAND_RESUME] = {"resume", .check = check_resume},
    [COMMAND_SPEED] = {"speed", .value = VALUE_NUMBER, .check = check_speed},
    [COMMAND_AUTO_START] = {"auto_start", .value = VALUE_FLAG},
    [COMMAND_RETRY] = {.name = "retry"},
    [COMMAND_RESIGN] = {"resign", .value = VALUE_FLAG},
};

static bool is_index(int32_t value, size_t count) {
    return value >= 0 && (size_t)value < count;
}

static bool is_well_formed(const Content *content, Command command) {
    if (!is_index((int32_t)command.kind, COMMAND_COUNT)) {
        return false;
    }
    const CommandShape *shape = &COMMAND_SHAPES[command.kind];
    if (shape->has_other && !is_index(command.other, SEATS_MAX)) {
        return false;
    }
    switch (shape->value) {
    case VALUE_FLAG:
        return is_index(command.value, 2);
    case VALUE_NUMBER:
        return command.value > 0;
    case VALUE_ALLY:
        return is_index(command.value, content->allies.count);
    case VALUE_TARGETING:
        return is_index(command.value, TARGETING_COUNT);
    case VALUE_MODE:
        return is_index(command.value, MODE_COUNT);
    case VALUE_DIFFICULTY:
        return is_index(command.value, content->difficulties.count);
    case VALUE_NONE:
        break;
    }
    return true;
}

Refusal command_check(const View *view, const Content *content, int32_t seat, Command command) {
    if (!is_well_formed(content, command)) {
        return REFUSAL_INVALID;
    }
    const CommandShape *shape = &COMMAND_SHAPES[command.kind];
    if (!is_index(seat, SEATS_MAX) ||
        (!shape->by_server && view->seats[seat].status != SEAT_PRESENT)) {
        return REFUSAL_NOT_SEATED;
    }
    return shape->check ? shape->check(&(CommandCase){view, content, seat, command}) : REFUSAL_NONE;
}
