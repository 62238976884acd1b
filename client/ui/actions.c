// Actions' names and default keys.
#include "client/ui/actions.h"

#include "common/base/memory.h"

#define LETTER(letter) (4 + (letter) - 'a')

enum {
    SCANCODE_1 = 30, // Up to 9, then 0.
    SCANCODE_ENTER = 40,
    SCANCODE_ESCAPE = 41,
    SCANCODE_TAB = 43,
    SCANCODE_SPACE = 44,
    SCANCODE_MINUS = 45,
    SCANCODE_EQUALS = 46,
    SCANCODE_RIGHT = 79,
    SCANCODE_LEFT = 80,
    SCANCODE_DOWN = 81,
    SCANCODE_UP = 82,
};

const char *const ACTION_NAMES[] = {
    "none",    "back",    "confirm",   "cursor_up", "cursor_down", "cursor_left", "cursor_right",
    "shop",    "sell",    "upgrade_a", "upgrade_b", "targeting",   "undo",        "ready",
    "pause",   "speed",   "chat",      "ping",      "ally_1",      "ally_2",      "ally_3",
    "ally_4",  "ally_5",  "ally_6",    "ally_7",    "ally_8",      "ally_9",      "ally_10",
    "ally_11", "ally_12", NULL};

_Static_assert(COUNT_OF(ACTION_NAMES) == ACTION_COUNT + 1, "every action has a name");

Bindings bindings_default(void) {
    Bindings bindings = {{
        [ACTION_BACK] = SCANCODE_ESCAPE,
        [ACTION_CONFIRM] = SCANCODE_ENTER,
        [ACTION_CURSOR_UP] = SCANCODE_UP,
        [ACTION_CURSOR_DOWN] = SCANCODE_DOWN,
        [ACTION_CURSOR_LEFT] = SCANCODE_LEFT,
        [ACTION_CURSOR_RIGHT] = SCANCODE_RIGHT,
        [ACTION_SHOP] = LETTER('b'),
        [ACTION_SELL] = LETTER('x'),
        [ACTION_UPGRADE_A] = LETTER('q'),
        [ACTION_UPGRADE_B] = LETTER('e'),
        [ACTION_TARGETING] = LETTER('r'),
        [ACTION_UNDO] = LETTER('z'),
        [ACTION_READY] = SCANCODE_SPACE,
        [ACTION_PAUSE] = LETTER('p'),
        [ACTION_SPEED] = LETTER('f'),
        [ACTION_CHAT] = LETTER('t'),
        [ACTION_PING] = LETTER('g'),
        [ACTION_ALLY_1 + 10] = SCANCODE_MINUS,
        [ACTION_ALLY_1 + 11] = SCANCODE_EQUALS,
    }};
    for (int digit = 0; digit < 10; digit++) {
        bindings.keys[ACTION_ALLY_1 + digit] = (Scancode)(SCANCODE_1 + digit);
    }
    return bindings;
}

Action bindings_action(const Bindings *bindings, Scancode key) {
    for (Action action = ACTION_NONE; action < ACTION_COUNT; action++) {
        if (bindings->keys[action] == key) {
            return action;
        }
    }
    return ACTION_NONE;
}

bool bindings_set(Bindings *bindings, Action action, Scancode key) {
    if (key == 0 || key == SCANCODE_ESCAPE || key == SCANCODE_TAB) {
        return false;
    }
    Action holder = bindings_action(bindings, key);
    if (holder != ACTION_NONE) {
        bindings->keys[holder] = bindings->keys[action];
    }
    bindings->keys[action] = key;
    return true;
}
