// The player's modes and commands.
#include "client/model/hand.h"

static const double CURSOR_INTERVAL_S = 1.0 / 15;

void hand_init(Hand *hand, Connection *connection) {
    *hand = (Hand){.connection = connection, .ghost = NO_KIND, .told.ghost = NO_KIND};
    hand->point =
        cell_centre((Cell){hand_content(hand)->map.width / 2, hand_content(hand)->map.height / 2});
    hand->told.point = hand->point;
}

const Seat *hand_own_seat(const Hand *hand) {
    static const Seat NOBODY = {0};
    return hand_seat(hand) == NO_SEAT ? &NOBODY : &hand_view(hand)->seats[hand_seat(hand)];
}

bool hand_finds_too_dear(const Hand *hand, int32_t price) {
    return hand_seat(hand) != NO_SEAT && hand_own_seat(hand)->gold < price;
}

Cell hand_cell(const Hand *hand) {
    return (Cell){hand->point.x / CELL, hand->point.y / CELL};
}

const Ally *hand_ally_at(const Hand *hand, Cell cell) {
    int32_t slot = view_ally_at(hand_view(hand), cell);
    return slot == NO_SLOT ? NULL : &hand_view(hand)->allies.items[slot];
}

const Ally *hand_inspected(const Hand *hand) {
    return hand->marking && hand->mode == MODE_IDLE ? hand_ally_at(hand, hand->marked) : NULL;
}

Refusal hand_check(const Hand *hand, Command command) {
    return command_check(hand_view(hand), hand_content(hand), hand_seat(hand), command);
}

bool hand_give(Hand *hand, Command command) {
    Viewer *viewer = hand->connection->viewer;
    // While answers are awaited the view may be out of date, so only the server can tell.
    bool awaited = false;
    ARRAY_EACH (pending, &viewer->pending) {
        awaited |= pending->command.kind != COMMAND_MODE;
    }
    Refusal refusal = awaited ? REFUSAL_NONE : hand_check(hand, command);
    if (refusal == REFUSAL_NONE && !viewer_command(viewer, command)) {
        refusal = REFUSAL_TOO_OFTEN;
    }
    if (refusal != REFUSAL_NONE) {
        live_match_refuse(&hand->connection->live, refusal);
    }
    return refusal == REFUSAL_NONE;
}

static void tell(const Hand *hand, CommandKind kind, int32_t value) {
    if (!match_is_over(&hand_view(hand)->match)) {
        viewer_command(hand->connection->viewer, (Command){kind, .value = value});
    }
}

// The way into and out of asking is through idle. Alone, the match waits for the answer.
static void tell_mode(Hand *hand, SeatMode from, SeatMode to) {
    const View *view = hand_view(hand);
    if ((from == MODE_ASK || to == MODE_ASK) && from != MODE_IDLE && to != MODE_IDLE) {
        tell(hand, COMMAND_MODE, MODE_IDLE);
    }
    tell(hand, COMMAND_MODE, (int32_t)to);
    if (hand->paused_to_ask) {
        tell(hand, COMMAND_RESUME, 0);
    }
    hand->paused_to_ask =
        to == MODE_ASK && view_person_count(view) == 1 && view->match.pause == PAUSE_NONE;
    if (hand->paused_to_ask) {
        tell(hand, COMMAND_PAUSE, 0);
    }
}

void hand_set_mode(Hand *hand, SeatMode mode) {
    if (hand_seat(hand) == NO_SEAT && mode != MODE_IDLE && mode != MODE_ASK) {
        live_match_refuse(&hand->connection->live, REFUSAL_NOT_SEATED);
        return;
    }
    if (mode != hand->mode) {
        tell_mode(hand, hand->mode, mode);
    }
    hand->mode = mode;
    hand->ghost = NO_KIND;
    hand->marking = false;
}

void hand_point(Hand *hand, Point point) {
    const Map *map = &hand_content(hand)->map;
    hand->pointing =
        point.x >= 0 && point.y >= 0 && point.x < map->width * CELL && point.y < map->height * CELL;
    hand->point = hand->pointing ? point : hand->point;
}

void hand_step(Hand *hand, Cell step) {
    const Map *map = &hand_content(hand)->map;
    Cell cell = hand_cell(hand);
    hand_point(hand, cell_centre((Cell){clamp32(cell.x + step.x, 0, map->width - 1),
                                        clamp32(cell.y + step.y, 0, map->height - 1)}));
}

void hand_choose(Hand *hand, int32_t kind) {
    if (hand->mode == MODE_SELECT && hand->marking) {
        if (hand_give(hand, (Command){COMMAND_BUILD, kind, .cell = hand->marked})) {
            hand_set_mode(hand, MODE_IDLE);
        }
    } else {
        hand_set_mode(hand, MODE_PLACE);
        hand->ghost = hand->mode == MODE_PLACE ? kind : NO_KIND;
    }
}

void hand_ping(Hand *hand) {
    viewer_request(hand->connection->viewer, &(Request){REQUEST_PING, .ping = hand->point});
}

static void tell_cursor(Hand *hand) {
    Cursor cursor = {hand->point, hand->pointing ? hand->ghost : NO_KIND};
    double now_s = hand->connection->live.now_s;
    if (memcmp(&cursor, &hand->told, sizeof cursor) != 0 &&
        now_s - hand->told_s >= CURSOR_INTERVAL_S) {
        viewer_request(hand->connection->viewer, &(Request){REQUEST_CURSOR, .cursor = cursor});
        hand->told = cursor;
        hand->told_s = now_s;
    }
}

void hand_update(Hand *hand) {
    const Viewer *viewer = hand->connection->viewer;
    if (hand->marking && (hand->mode == MODE_IDLE) != (hand_ally_at(hand, hand->marked) != NULL)) {
        hand_set_mode(hand, MODE_IDLE);
    }
    if (!viewer->in_room || hand_seat(hand) == NO_SEAT) {
        return;
    }
    tell_cursor(hand);
    // The server forgets a seat's mode when its connection is lost, and may have refused a change.
    SeatMode known = hand_own_seat(hand)->mode;
    const LiveMatch *live = &hand->connection->live;
    if (known != hand->mode && viewer->pending.count == 0 && live->now_s - live->refused.at_s > 1) {
        tell(hand, COMMAND_MODE, known == MODE_IDLE ? (int32_t)hand->mode : MODE_IDLE);
    }
}

int32_t shop_kind(const Content *content, int32_t place) {
    ARRAY_EACH (kind, &content->allies) {
        if (kind->parent == NO_KIND && place-- == 0) {
            return (int32_t)(kind - content->allies.items);
        }
    }
    return NO_KIND;
}

int32_t shop_size(const Content *content) {
    int32_t size = 0;
    ARRAY_EACH (kind, &content->allies) {
        size += kind->parent == NO_KIND;
    }
    return size;
}
