// Translates pointer, key and text events.
#include "client/platform/input.h"

#include "common/base/text.h"

static const struct {
    SDL_Keycode key;
    Nav nav;
} PLAIN_KEYS[] = {
    {SDLK_UP, NAV_UP},
    {SDLK_DOWN, NAV_DOWN},
    {SDLK_LEFT, NAV_LEFT},
    {SDLK_RIGHT, NAV_RIGHT},
    {SDLK_TAB, NAV_TAB},
    {SDLK_RETURN, NAV_ENTER},
    {SDLK_KP_ENTER, NAV_ENTER},
    {SDLK_SPACE, NAV_SPACE},
    {SDLK_ESCAPE, NAV_ESCAPE},
    {SDLK_HOME, NAV_HOME},
    {SDLK_END, NAV_END},
    {SDLK_PAGEUP, NAV_PAGE_UP},
    {SDLK_PAGEDOWN, NAV_PAGE_DOWN},
    {SDLK_BACKSPACE, NAV_BACKSPACE},
    {SDLK_DELETE, NAV_DELETE},
};

static const Nav SHORTCUTS['z' + 1] = {
    ['a'] = NAV_SELECT_ALL, ['c'] = NAV_COPY, ['v'] = NAV_PASTE, ['x'] = NAV_CUT,
    ['z'] = NAV_UNDO,       ['y'] = NAV_REDO, ['s'] = NAV_SAVE,  ['d'] = NAV_DUPLICATE};

static Nav nav_of(SDL_Keysym key, bool control) {
    for (size_t i = 0; i < COUNT_OF(PLAIN_KEYS); i++) {
        if (PLAIN_KEYS[i].key == key.sym) {
            return PLAIN_KEYS[i].nav;
        }
    }
    // Shortcuts follow the letter on the key, or its place on a layout that has no Latin letters.
    int letter = key.sym < 0x80 ? key.sym : 'a' + (int)key.scancode - SDL_SCANCODE_A;
    return control && letter >= 'a' && letter <= 'z' ? SHORTCUTS[letter] : NAV_NONE;
}

static Event with_modifiers(Event event, int modifiers) {
    event.shift = modifiers & KMOD_SHIFT;
    event.control = modifiers & (KMOD_CTRL | KMOD_GUI);
    return event;
}

static Event key_event(EventKind kind, const SDL_KeyboardEvent *key) {
    SDL_Scancode place = key->keysym.scancode;
    // A binding is saved by its key's name, and some keys have none or share one.
    Event event = {kind, .key = (Scancode)SDL_GetScancodeFromName(SDL_GetScancodeName(place)),
                   .repeat = key->repeat};
    event = with_modifiers(event, key->keysym.mod);
    event.nav = nav_of(key->keysym, event.control);
    return event;
}

static Event pointer_event(EventKind kind, const Canvas *canvas, int x, int y) {
    Spot at = canvas_from_window(canvas, (Spot){(float)x, (float)y});
    return with_modifiers((Event){kind, .at = at}, (int)SDL_GetModState());
}

static Event button_event(EventKind kind, const SDL_MouseButtonEvent *button,
                          const Canvas *canvas) {
    Event event = pointer_event(kind, canvas, button->x, button->y);
    event.button = button->button == SDL_BUTTON_LEFT    ? POINTER_PRIMARY
                   : button->button == SDL_BUTTON_RIGHT ? POINTER_SECONDARY
                                                        : POINTER_MIDDLE;
    event.double_click = button->clicks == 2;
    return event;
}

static Event wheel_event(const SDL_MouseWheelEvent *wheel, const Canvas *canvas) {
    Event event = pointer_event(EVENT_WHEEL, canvas, wheel->mouseX, wheel->mouseY);
    event.wheel = wheel->preciseY;
    return event;
}

Event input_translate(const SDL_Event *event, const Canvas *canvas) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        return pointer_event(EVENT_POINTER_MOVE, canvas, event->motion.x, event->motion.y);
    case SDL_MOUSEBUTTONDOWN:
        return button_event(EVENT_POINTER_DOWN, &event->button, canvas);
    case SDL_MOUSEBUTTONUP:
        return button_event(EVENT_POINTER_UP, &event->button, canvas);
    case SDL_MOUSEWHEEL:
        return wheel_event(&event->wheel, canvas);
    case SDL_KEYDOWN:
        return key_event(EVENT_KEY_DOWN, &event->key);
    case SDL_KEYUP:
        return key_event(EVENT_KEY_UP, &event->key);
    case SDL_TEXTINPUT:
        return (Event){EVENT_TEXT, .text = event->text.text};
    case SDL_TEXTEDITING:
        return (Event){EVENT_COMPOSE, .text = event->edit.text};
    case SDL_TEXTEDITING_EXT:
        return (Event){EVENT_COMPOSE, .text = event->editExt.text};
    case SDL_WINDOWEVENT:
        return event->window.event == SDL_WINDOWEVENT_LEAVE
                   ? pointer_event(EVENT_POINTER_MOVE, canvas, -1, -1)
                   : (Event){0};
    default:
        return (Event){0};
    }
}

KeyName input_key_name(Scancode key) {
    const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
    KeyName name;
    TEXT_COPY(name.text, key == SDL_SCANCODE_RETURN ? "Enter"
                         : *printed                 ? printed
                                                    : SDL_GetScancodeName((SDL_Scancode)key));
    return name;
}
