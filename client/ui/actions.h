// What keys do. An action is bound to a key's position, so it works on every keyboard layout.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A USB keyboard usage, as SDL numbers them too. 0 is no key.
typedef uint16_t Scancode;

enum {
    ACTION_ALLY_COUNT = 12
};

typedef enum {
    ACTION_NONE,
    ACTION_BACK, // Always Escape.
    ACTION_CONFIRM,
    ACTION_CURSOR_UP,
    ACTION_CURSOR_DOWN,
    ACTION_CURSOR_LEFT,
    ACTION_CURSOR_RIGHT,
    ACTION_SHOP,
    ACTION_SELL,
    ACTION_UPGRADE_A,
    ACTION_UPGRADE_B,
    ACTION_TARGETING,
    ACTION_UNDO,
    ACTION_READY,
    ACTION_PAUSE,
    ACTION_SPEED,
    ACTION_CHAT,
    ACTION_PING,
    ACTION_ALLY_1, // The others follow it.
    ACTION_COUNT = ACTION_ALLY_1 + ACTION_ALLY_COUNT,

    ACTION_FIRST_REBINDABLE = ACTION_CONFIRM,
} Action;

// As layouts and the settings file spell them. Ends with NULL.
extern const char *const ACTION_NAMES[];

typedef struct {
    Scancode keys[ACTION_COUNT];
} Bindings;

Bindings bindings_default(void);
Action bindings_action(const Bindings *bindings, Scancode key);
// The action that had `key` gets this one's old key, so none is left without. Escape and Tab steer
// the interface, and are refused.
bool bindings_set(Bindings *bindings, Action action, Scancode key);
