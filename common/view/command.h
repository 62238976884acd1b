// The commands that change a match. They are numbered on the wire and in replays, so new ones go
// last.
#pragma once

#include "common/view/refusal.h"
#include "common/view/view.h"

typedef enum {
    // Given by the server on a seat's behalf.
    COMMAND_JOIN,    // Takes the seat, or returns to it.
    COMMAND_AWAY,    // Its connection is lost.
    COMMAND_LEAVE,   // It is given up.
    COMMAND_SUSPEND, // The server stops or has restarted.
    COMMAND_TIME_UP, // Those who agree have waited long enough while the clock stood.

    COMMAND_READY,      // value: yes or no. In battle, a vote to call the next wave early.
    COMMAND_START,      // The host begins without waiting.
    COMMAND_DIFFICULTY, // value
    COMMAND_ENDLESS,    // value: yes or no
    COMMAND_ADD_BOT,
    COMMAND_REMOVE_BOT, // other
    COMMAND_MODE,       // value: a SeatMode
    COMMAND_BUILD,      // cell, value: an ally kind
    COMMAND_UPGRADE,    // cell, value: the kind that it becomes
    COMMAND_SELL,       // cell
    COMMAND_UNDO,       // cell: takes back that ally's last purchase
    COMMAND_TARGET,     // cell, value: a Targeting
    COMMAND_GIFT,       // other, value: gold
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_SPEED,      // value
    COMMAND_AUTO_START, // value: yes or no
    COMMAND_RETRY,
    COMMAND_RESIGN, // value: yes or no
    COMMAND_COUNT,
} CommandKind;

typedef struct {
    CommandKind kind;
    int32_t value;
    Cell cell;
    int32_t other; // A seat.
} Command;

typedef enum {
    VALUE_NONE,
    VALUE_FLAG,
    VALUE_NUMBER,
    VALUE_ALLY,
    VALUE_TARGETING,
    VALUE_MODE,
    VALUE_DIFFICULTY,
} CommandValue;

typedef struct CommandCase CommandCase;

// What a kind of command is called, and which members it uses.
typedef struct {
    const char *name;
    CommandValue value;
    bool has_cell;
    bool has_other;
    bool by_server;
    Refusal (*check)(const CommandCase *given); // For command_check; may be NULL.
} CommandShape;

extern const CommandShape COMMAND_SHAPES[COMMAND_COUNT];

// What stands in the way of a command, apart from the phase and the seat's mode. Takes any command.
Refusal command_check(const View *view, const Content *content, int32_t seat, Command command);
