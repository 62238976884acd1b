// The commands' shapes, and the checks that need only a view.
#include "common/view/command.h"

#include "common/view/facts.h"

const CommandShape COMMAND_SHAPES[COMMAND_COUNT] = {
    [COMMAND_JOIN] = {"join", .by_server = true},
    [COMMAND_AWAY] = {"away", .by_server = true},
    [COMMAND_LEAVE] = {"leave", .by_server = true},
    [COMMAND_SUSPEND] = {"suspend", .by_server = true},
    [COMMAND_TIME_UP] = {"time_up", .by_server = true},
    [COMMAND_READY] = {"ready", .value = VALUE_FLAG},
    [COMMAND_START] = {"start", .value = VALUE_NONE},
    [COMMAND_DIFFICULTY] = {"difficulty", .value = VALUE_DIFFICULTY},
    [COMMAND_ENDLESS] = {"endless", .value = VALUE_FLAG},
    [COMMAND_ADD_BOT] = {"add_bot", .value = VALUE_NONE},
    [COMMAND_REMOVE_BOT] = {"remove_bot", .has_other = true},
    [COMMAND_MODE] = {"mode", .value = VALUE_MODE},
    [COMMAND_BUILD] = {"build", .value = VALUE_ALLY, .has_cell = true},
    [COMMAND_UPGRADE] = {"upgrade", .value = VALUE_ALLY, .has_cell = true},
    [COMMAND_SELL] = {"sell", .has_cell = true},
    [COMMAND_UNDO] = {"undo", .has_cell = true},
    [COMMAND_TARGET] = {"target", .value = VALUE_TARGETING, .has_cell = true},
    [COMMAND_GIFT] = {"gift", .value = VALUE_NUMBER, .has_other = true},
    [COMMAND_PAUSE] = {"pause", .value = VALUE_NONE},
    [COMMAND_RESUME] = {"resume", .value = VALUE_NONE},
    [COMMAND_SPEED] = {"speed", .value = VALUE_NUMBER},
    [COMMAND_AUTO_START] = {"auto_start", .value = VALUE_FLAG},
    [COMMAND_RETRY] = {"retry", .value = VALUE_NONE},
    [COMMAND_RESIGN] = {"resign", .value = VALUE_FLAG},
};

const RefusalText REFUSAL_TEXTS[REFUSAL_COUNT] = {
    [REFUSAL_NONE] = {"none", "accepted"},
    [REFUSAL_INVALID] = {"invalid", "the command makes no sense"},
    [REFUSAL_REPEATED] = {"repeated", "a command with that number was already taken"},
    [REFUSAL_NOT_SEATED] = {"not_seated", "only a player can do that"},
    [REFUSAL_WRONG_PHASE] = {"wrong_phase", "that cannot be done at this point of the match"},
    [REFUSAL_WRONG_MODE] = {"wrong_mode", "finish what you are doing first"},
    [REFUSAL_NOT_HOST] = {"not_host", "only the host can do that"},
    [REFUSAL_NOT_A_SITE] = {"not_a_site", "allies stand only on building sites"},
    [REFUSAL_OCCUPIED] = {"occupied", "an ally already stands there"},
    [REFUSAL_TOO_DEAR] = {"too_dear", "not enough gold"},
    [REFUSAL_NO_ALLY] = {"no_ally", "no ally stands there"},
    [REFUSAL_NOT_OWNER] = {"not_owner", "that ally is a teammate's"},
    [REFUSAL_NO_SUCH_UPGRADE] = {"no_such_upgrade", "that ally has no such upgrade"},
    [REFUSAL_NOTHING_TO_UNDO] = {"nothing_to_undo", "a wave has started since that was bought"},
    [REFUSAL_TOO_MANY_ALLIES] = {"too_many_allies", "the match has all the allies it can hold"},
    [REFUSAL_NO_SUCH_PLAYER] = {"no_such_player", "there is no such player"},
    [REFUSAL_NO_FREE_SEAT] = {"no_free_seat", "every seat is taken"},
    [REFUSAL_STILL_SPAWNING] = {"still_spawning", "this wave is still arriving"},
    [REFUSAL_LAST_WAVE] = {"last_wave", "this is the last wave"},
    [REFUSAL_PAUSED] = {"paused", "the match is already paused"},
    [REFUSAL_NOT_PAUSED] = {"not_paused", "the match is not paused"},
    [REFUSAL_OVERRULED] = {"overruled", "the team ended your pause: wait for the next wave"},
    [REFUSAL_SLOWED] = {"slowed", "a teammate has slowed this wave down"},
    [REFUSAL_TOO_FAST] = {"too_fast", "the server does not allow that speed"},
    [REFUSAL_TOO_OFTEN] = {"too_often", "too many commands: wait a moment"},
};

typedef struct {
    const View *view;
    const Content *content;
    int32_t seat;
    Command command;
} Case;

static Refusal unless(bool fine, Refusal refusal) {
    return fine ? REFUSAL_NONE : refusal;
}

static Refusal check_price(const Case *c, int32_t price) {
    return unless(c->view->seats[c->seat].gold >= price, REFUSAL_TOO_DEAR);
}

static Refusal check_join(const Case *c) {
    return unless(!seat_has_person(&c->view->seats[c->seat]), REFUSAL_NO_FREE_SEAT);
}

static Refusal check_away(const Case *c) {
    return unless(seat_has_person(&c->view->seats[c->seat]), REFUSAL_NO_SUCH_PLAYER);
}

static Refusal check_leave(const Case *c) {
    return unless(seat_is_playing(&c->view->seats[c->seat]), REFUSAL_NO_SUCH_PLAYER);
}

static Refusal check_ready(const Case *c) {
    const Match *match = &c->view->match;
    if (match->phase != PHASE_BATTLE || !c->command.value) {
        return REFUSAL_NONE;
    }
    if (match->wave >= view_last_wave(c->view, c->content)) {
        return REFUSAL_LAST_WAVE;
    }
    return unless(!match->spawning, REFUSAL_STILL_SPAWNING);
}

static Refusal check_host(const Case *c) {
    return unless(view_host(c->view) == c->seat, REFUSAL_NOT_HOST);
}

static Refusal check_add_bot(const Case *c) {
    return view_open_seat(c->view) == NO_SEAT ? REFUSAL_NO_FREE_SEAT : check_host(c);
}

static Refusal check_remove_bot(const Case *c) {
    return c->view->seats[c->command.other].bot ? check_host(c) : REFUSAL_NO_SUCH_PLAYER;
}

static Refusal check_build(const Case *c) {
    const AllyKind *kind = &c->content->allies.items[c->command.value];
    if (kind->parent != NO_KIND) {
        return REFUSAL_INVALID;
    }
    if (map_tile(&c->content->map, c->command.cell) != TILE_SITE) {
        return REFUSAL_NOT_A_SITE;
    }
    if (view_ally_at(c->view, c->command.cell) != NO_SLOT) {
        return REFUSAL_OCCUPIED;
    }
    if (ROWS_FREE_SLOT(&c->view->allies, 0) == ALLIES_MAX) {
        return REFUSAL_TOO_MANY_ALLIES;
    }
    return check_price(c, kind->cost);
}

static Refusal check_own_ally(const Case *c) {
    int32_t slot = view_ally_at(c->view, c->command.cell);
    if (slot == NO_SLOT) {
        return REFUSAL_NO_ALLY;
    }
    const Ally *ally = &c->view->allies.items[slot];
    if (ally->owner != c->seat) {
        return REFUSAL_NOT_OWNER;
    }
    if (c->command.kind == COMMAND_UPGRADE) {
        const AllyKind *upgrade = &c->content->allies.items[c->command.value];
        return upgrade->parent == ally->kind ? check_price(c, upgrade->cost)
                                             : REFUSAL_NO_SUCH_UPGRADE;
    }
    return unless(c->command.kind != COMMAND_UNDO || ally->undoable > 0, REFUSAL_NOTHING_TO_UNDO);
}

static Refusal check_gift(const Case *c) {
    if (c->command.other == c->seat || !seat_is_playing(&c->view->seats[c->command.other])) {
        return REFUSAL_NO_SUCH_PLAYER;
    }
    return check_price(c, c->command.value);
}

static Refusal check_pause(const Case *c) {
    return unless(c->view->match.pause == PAUSE_NONE, REFUSAL_PAUSED);
}

static Refusal check_resume(const Case *c) {
    return unless(c->view->match.pause != PAUSE_NONE, REFUSAL_NOT_PAUSED);
}

static Refusal check_speed(const Case *c) {
    for (int32_t other = 0; other < SEATS_MAX; other++) {
        const Seat *seat = &c->view->seats[other];
        if (other != c->seat && seat_has_voter(seat) && seat->speed_limit > 0 &&
            seat->speed_limit < c->command.value) {
            return REFUSAL_SLOWED;
        }
    }
    return unless(c->command.value <= SPEED_MAX, REFUSAL_TOO_FAST);
}

static Refusal (*const CHECKS[COMMAND_COUNT])(const Case *c) = {
    [COMMAND_JOIN] = check_join,
    [COMMAND_AWAY] = check_away,
    [COMMAND_LEAVE] = check_leave,
    [COMMAND_READY] = check_ready,
    [COMMAND_START] = check_host,
    [COMMAND_DIFFICULTY] = check_host,
    [COMMAND_ENDLESS] = check_host,
    [COMMAND_ADD_BOT] = check_add_bot,
    [COMMAND_REMOVE_BOT] = check_remove_bot,
    [COMMAND_BUILD] = check_build,
    [COMMAND_UPGRADE] = check_own_ally,
    [COMMAND_SELL] = check_own_ally,
    [COMMAND_UNDO] = check_own_ally,
    [COMMAND_TARGET] = check_own_ally,
    [COMMAND_GIFT] = check_gift,
    [COMMAND_PAUSE] = check_pause,
    [COMMAND_RESUME] = check_resume,
    [COMMAND_SPEED] = check_speed,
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
    if (!is_index(seat, SEATS_MAX) ||
        (!COMMAND_SHAPES[command.kind].by_server && view->seats[seat].status != SEAT_PRESENT)) {
        return REFUSAL_NOT_SEATED;
    }
    Case c = {view, content, seat, command};
    return CHECKS[command.kind] ? CHECKS[command.kind](&c) : REFUSAL_NONE;
}
