// Routes the pointer and the keyboard to a screen's widgets.
#include "client/ui/widget_kinds.h"

static const Event NOTHING = {.kind = EVENT_NONE};

static bool is_reachable(const Screen *screen, const Widget *widget) {
    return widget != &screen->spare && widget_is_shown(widget) && !widget->spec.inert &&
           widget_is_within(widget, screen->dialog);
}

static bool is_usable(const Screen *screen, const Widget *widget) {
    return is_reachable(screen, widget) && !widget->disabled;
}

static bool takes_focus(const Screen *screen, const Widget *widget) {
    return widget->spec.focusable && is_usable(screen, widget);
}

void screen_focus(Screen *screen, Widget *widget) {
    if (screen->focused && screen->focused != widget) {
        free(screen->focused->composition);
        screen->focused->composition = NULL;
    }
    screen->focused = widget;
}

const Widget *screen_typing(const Screen *screen) {
    return screen->focused && screen->focused->spec.kind == WIDGET_FIELD ? screen->focused : NULL;
}

static Widget *next_in_order(const Screen *screen, bool backwards) {
    size_t count = screen->widgets.count;
    bool placed = screen->focused && screen->focused != &screen->spare;
    size_t at = placed      ? (size_t)(screen->focused - screen->widgets.items)
                : backwards ? 0
                            : count - 1;
    for (size_t tried = 0; tried < count; tried++) {
        at = (at + (backwards ? count - 1 : 1)) % count;
        if (takes_focus(screen, &screen->widgets.items[at])) {
            return &screen->widgets.items[at];
        }
    }
    return NULL;
}

// The space between two spans; negative if they overlap.
static float gap_between(float a, float a_length, float b, float b_length) {
    return fmaxf(a - b - b_length, b - a - a_length);
}

// The nearest widget that way, favouring those in line with the focused one.
static Widget *next_towards(const Screen *screen, Nav nav) {
    const float sideways_cost = 4;
    Rect from = screen->focused->rect;
    bool vertical = nav == NAV_UP || nav == NAV_DOWN;
    float sign = nav == NAV_UP || nav == NAV_LEFT ? -1 : 1;
    Widget *best = screen->focused;
    float best_cost = INFINITY;
    ARRAY_EACH (widget, &screen->widgets) {
        Rect to = widget->rect;
        float gap_x = gap_between(from.x, from.width, to.x, to.width);
        float gap_y = gap_between(from.y, from.height, to.y, to.height);
        float ahead = vertical ? gap_y : gap_x;
        float cost = ahead + sideways_cost * fmaxf(0, vertical ? gap_x : gap_y);
        bool that_way = ahead > -1 && sign * (vertical ? to.y - from.y : to.x - from.x) > 0;
        if (that_way && cost < best_cost && takes_focus(screen, widget)) {
            best = widget;
            best_cost = cost;
        }
    }
    return best;
}

static bool stops_pointer(const Widget *widget) {
    const WidgetSpec *spec = &widget->spec;
    bool decorates_control = widget->parent && widget_class(widget->parent)->handle;
    return widget_class(widget)->handle ||
           (!decorates_control &&
            (spec->kind == WIDGET_AREA || *spec->skin || *spec->tooltip || widget->tooltip));
}

static Widget *widget_under(const Screen *screen, Spot point) {
    Widget *front = NULL;
    ARRAY_EACH (widget, &screen->widgets) {
        if (rect_contains(widget->rect, point) && stops_pointer(widget) &&
            is_reachable(screen, widget)) {
            front = widget;
        }
    }
    return front;
}

static void follow_dialogs(Screen *screen) {
    Widget *front = NULL;
    ARRAY_EACH (widget, &screen->widgets) {
        if (widget->spec.kind == WIDGET_DIALOG && widget_is_shown(widget)) {
            front = widget;
        }
    }
    if (front == screen->dialog) {
        return;
    }
    Widget *focused = screen->focused;
    bool placed_by_scene = front && focused && widget_is_within(focused, front);
    if (!screen->dialog) {
        screen->focus_before_dialog = placed_by_scene ? NULL : focused;
    }
    screen->dialog = front;
    if (!placed_by_scene) {
        screen_focus(screen, front ? NULL : screen->focus_before_dialog);
    }
}

void screen_settle(Screen *screen) {
    follow_dialogs(screen);
    // A menu or a dialog always has a focus, so that Enter and the arrows always do something.
    if (!screen->focused || !takes_focus(screen, screen->focused)) {
        screen_focus(screen,
                     screen->is_menu || screen->dialog ? next_in_order(screen, false) : NULL);
    }
    if (screen->pressed && !is_usable(screen, screen->pressed)) {
        screen->pressed = NULL;
    }
    screen->hovered = widget_under(screen, screen->pointer);
}

static Event announce(const Screen *screen, Widget *widget, Reply reply, Event cause) {
    if (reply != REPLY_ACTIVATED && reply != REPLY_CHANGED) {
        return NOTHING;
    }
    if (widget->spec.kind != WIDGET_FIELD) {
        ui_play(screen->ui, SOUND_CLICK);
    }
    cause.kind = reply == REPLY_ACTIVATED ? EVENT_ACTIVATED : EVENT_CHANGED;
    cause.widget = widget;
    return cause;
}

static Reply offer(Screen *screen, Widget *widget, const Event *event) {
    WidgetHandler *handle = widget ? widget_class(widget)->handle : NULL;
    return handle && !widget->disabled ? handle(screen, widget, event) : REPLY_IGNORED;
}

static void press(Screen *screen, Widget *widget) {
    bool usable = widget && is_usable(screen, widget);
    screen->pressed = usable ? widget : NULL;
    screen->pressing_key = 0;
    screen->press_point = screen->pointer;
    // Outside menus the keys are the scene's, and a click must not take them away.
    bool keeps_focus = screen->is_menu || screen->dialog;
    if (usable && widget->spec.focusable && (keeps_focus || widget->spec.kind == WIDGET_FIELD)) {
        screen_focus(screen, widget);
    } else if (!keeps_focus) {
        screen_focus(screen, NULL);
    }
    if (widget && widget->disabled && widget_class(widget)->handle) {
        ui_play(screen->ui, SOUND_REFUSE);
    }
}

static Event handle_pointer(Screen *screen, Event event) {
    Widget *under = widget_under(screen, event.at);
    if (under != screen->hovered && under && under->spec.kind == WIDGET_BUTTON &&
        !under->disabled) {
        ui_play(screen->ui, SOUND_HOVER);
    }
    screen->pointer = event.at;
    screen->hovered = under;
    bool primary = event.button == POINTER_PRIMARY;
    if (event.kind == EVENT_POINTER_DOWN && primary) {
        press(screen, under);
    }
    Widget *holder = screen->pressing_key ? NULL : screen->pressed;
    Widget *target = holder && event.kind != EVENT_WHEEL ? holder : under;
    bool for_widget = event.kind == EVENT_WHEEL || (holder && primary);
    Reply reply = for_widget ? offer(screen, target, &event) : REPLY_IGNORED;
    if (event.kind == EVENT_POINTER_UP && primary && holder) {
        screen->pressed = NULL;
    }
    if (reply != REPLY_IGNORED) {
        return announce(screen, target, reply, event);
    }
    // A scene hears every move, so that it knows when the pointer leaves its areas.
    event.widget = target && target->spec.kind == WIDGET_AREA ? target : NULL;
    bool unclaimed = !screen->dialog && (!target || event.kind == EVENT_POINTER_MOVE);
    return event.widget || unclaimed ? event : NOTHING;
}

// Says whether the key was used.
static bool move_focus(Screen *screen, const Event *event) {
    Nav nav = event_nav(event);
    Widget *focused = screen->focused;
    if (nav == NAV_TAB) {
        screen_focus(screen, next_in_order(screen, event->shift));
    } else if (nav >= NAV_UP && nav <= NAV_RIGHT && focused && focused->spec.kind != WIDGET_AREA) {
        screen_focus(screen, next_towards(screen, nav));
    } else if (nav == NAV_ESCAPE && focused && !screen->is_menu && !screen->dialog) {
        screen_focus(screen, NULL);
    } else {
        return false;
    }
    return true;
}

static Widget *widget_with_key(const Screen *screen, Action action) {
    ARRAY_EACH (widget, &screen->widgets) {
        if (action != ACTION_NONE && widget->spec.key == action && is_usable(screen, widget)) {
            return widget;
        }
    }
    return NULL;
}

// A hotkey acts as it goes down: in a battle, waiting for its release would feel slow.
static Event use_hotkey(Screen *screen, Widget *widget, Event event) {
    if (event.repeat) {
        return NOTHING;
    }
    switch (widget->spec.kind) {
    case WIDGET_BUTTON:
        return announce(screen, widget, REPLY_ACTIVATED, event);
    case WIDGET_TOGGLE:
        return announce(screen, widget, widget_change(widget, !widget->value), event);
    default:
        screen_focus(screen, widget);
        return NOTHING;
    }
}

static Event handle_keyboard(Screen *screen, Event event) {
    Widget *focused = screen->focused;
    Reply reply = offer(screen, focused, &event);
    if (event.kind == EVENT_KEY_UP && screen->pressing_key == event.key) {
        screen->pressed = NULL;
        screen->pressing_key = 0;
    }
    if (reply != REPLY_IGNORED) {
        return announce(screen, focused, reply, event);
    }
    if (move_focus(screen, &event)) {
        return NOTHING;
    }
    Widget *bound = widget_with_key(screen, event_action(&event));
    if (bound) {
        return use_hotkey(screen, bound, event);
    }
    event.widget = focused && focused->spec.kind == WIDGET_AREA ? focused : NULL;
    return screen->dialog && !event.widget ? NOTHING : event;
}

Event screen_handle(Screen *screen, Event event) {
    screen_settle(screen);
    if (event_is_pointer(&event)) {
        screen->ui->keyboard_in_use = false;
        return handle_pointer(screen, event);
    }
    screen->ui->keyboard_in_use |= event.kind == EVENT_KEY_DOWN;
    return screen->raw_keys ? event : handle_keyboard(screen, event);
}
