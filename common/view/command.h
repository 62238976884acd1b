// The commands that change a match, and the reasons for refusing one. Both are numbered on the wire
// and in replays, so new ones go last.
#pragma once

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

// What a kind of command is called, and which members it uses.
typedef struct {
    const char *name;
    CommandValue value;
    bool has_cell;
    bool has_other;
    bool by_server;
} CommandShape;

extern const CommandShape COMMAND_SHAPES[COMMAND_COUNT];

typedef enum {
    REFUSAL_NONE,
    REFUSAL_INVALID,
    REFUSAL_REPEATED,
    REFUSAL_NOT_SEATED,
    REFUSAL_WRONG_PHASE,
    REFUSAL_WRONG_MODE,
    REFUSAL_NOT_HOST,
    REFUSAL_NOT_A_SITE,
    REFUSAL_OCCUPIED,
    REFUSAL_TOO_DEAR,
    REFUSAL_NO_ALLY,
    REFUSAL_NOT_OWNER,
    REFUSAL_NO_SUCH_UPGRADE,
    REFUSAL_NOTHING_TO_UNDO,
    REFUSAL_TOO_MANY_ALLIES,
    REFUSAL_NO_SUCH_PLAYER,
    REFUSAL_NO_FREE_SEAT,
    REFUSAL_STILL_SPAWNING,
    REFUSAL_LAST_WAVE,
    REFUSAL_PAUSED,
    REFUSAL_NOT_PAUSED,
    REFUSAL_OVERRULED,
    REFUSAL_SLOWED,
    REFUSAL_TOO_FAST,
    REFUSAL_TOO_OFTEN,
    REFUSAL_COUNT,
} Refusal;

typedef struct {
    const char *name;   // "occupied"
    const char *reason; // "an ally already stands there"
} RefusalText;

extern const RefusalText REFUSAL_TEXTS[REFUSAL_COUNT];

// What stands in the way of a command, apart from the phase and the seat's mode. Takes any command.
Refusal command_check(const View *view, const Content *content, int32_t seat, Command command);
