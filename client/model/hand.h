// What the player is doing in a match: their mode, where they point, and what they hold or inspect.
// It changes at once, and the server is told afterwards. A spectator has one too, and may inspect.
#pragma once

#include "client/model/connection.h"

typedef struct {
    Connection *connection;
    SeatMode mode;
    bool pointing; // At `point`, which is on the map.
    Point point;
    int32_t ghost; // The kind being placed, or NO_KIND.
    bool marking;  // `marked` is an ally being inspected or, while selecting, the site to fill.
    Cell marked;
    bool paused_to_ask;

    Cursor told;
    double told_s;
} Hand;

void hand_init(Hand *hand, Connection *connection);
// Once a frame: lets go of what has gone, and tells the team where it points.
void hand_update(Hand *hand);

static inline const View *hand_view(const Hand *hand) {
    return &hand->connection->viewer->view;
}

static inline const Content *hand_content(const Hand *hand) {
    return hand->connection->viewer->content;
}

// NO_SEAT for a spectator.
static inline int32_t hand_seat(const Hand *hand) {
    return hand->connection->viewer->welcome.seat;
}

// An empty seat for a spectator.
const Seat *hand_own_seat(const Hand *hand);
// Never, for a spectator.
bool hand_finds_too_dear(const Hand *hand, int32_t price);
Cell hand_cell(const Hand *hand);
// NULL if there is none.
const Ally *hand_ally_at(const Hand *hand, Cell cell);
const Ally *hand_inspected(const Hand *hand);

Refusal hand_check(const Hand *hand, Command command);
// Sends the command, or shows why it would be refused and fails.
bool hand_give(Hand *hand, Command command);
void hand_set_mode(Hand *hand, SeatMode mode);
void hand_point(Hand *hand, Point point);
// Moves by whole cells, staying on the map.
void hand_step(Hand *hand, Cell step);
// Hires that kind on the marked site if there is one, and otherwise starts to place it.
void hand_choose(Hand *hand, int32_t kind);
void hand_ping(Hand *hand);

// The kind that is offered at that place in the shop, or NO_KIND.
int32_t shop_kind(const Content *content, int32_t place);
int32_t shop_size(const Content *content);
