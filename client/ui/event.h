// What the player did, and what widgets made of it.
#pragma once

#include "client/ui/actions.h"
#include "client/ui/geometry.h"

typedef struct Widget Widget;

typedef enum {
    EVENT_NONE,
    EVENT_POINTER_MOVE,
    EVENT_POINTER_DOWN,
    EVENT_POINTER_UP,
    EVENT_WHEEL,
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_TEXT,    // Typed, or committed by an input method.
    EVENT_COMPOSE, // An input method's unfinished text; empty when it is done.
    // From widgets:
    EVENT_ACTIVATED, // A button fired, or a field or a list's row was entered.
    EVENT_CHANGED,   // The player changed a value, a text or a list's selection.
} EventKind;

typedef enum {
    POINTER_PRIMARY,
    POINTER_SECONDARY,
    POINTER_MIDDLE,
} PointerButton;

// The fixed keys that work widgets.
typedef enum {
    NAV_NONE,
    NAV_UP,
    NAV_DOWN,
    NAV_LEFT,
    NAV_RIGHT,
    NAV_TAB,
    NAV_ENTER,
    NAV_SPACE,
    NAV_ESCAPE,
    NAV_HOME,
    NAV_END,
    NAV_PAGE_UP,
    NAV_PAGE_DOWN,
    NAV_BACKSPACE,
    NAV_DELETE,
    NAV_UNDO,
    NAV_REDO,
    NAV_SAVE,
    NAV_DUPLICATE,
    NAV_SELECT_ALL,
    NAV_COPY,
    NAV_CUT,
    NAV_PASTE,
    NAV_COUNT,
} Nav;

typedef struct {
    EventKind kind;
    Widget *widget; // The one that fired; for the pointer, the area under it or NULL.

    Spot at;
    PointerButton button;
    bool double_click;
    float wheel; // Notches away from the player.

    Scancode key;
    Action action;
    Nav nav;
    bool shift, control, repeat;

    const char *text; // Lasts for the event.
} Event;

// The action of a key that just went down, or is repeating.
static inline Action event_action(const Event *event) {
    return event->kind == EVENT_KEY_DOWN ? event->action : ACTION_NONE;
}

static inline Nav event_nav(const Event *event) {
    return event->kind == EVENT_KEY_DOWN ? event->nav : NAV_NONE;
}

static inline bool event_is_pointer(const Event *event) {
    return event->kind >= EVENT_POINTER_MOVE && event->kind <= EVENT_WHEEL;
}
