// The text field: one line, with a selection, the clipboard and an input method's composition.
#include <utf8proc.h>

#include "client/ui/letters.h"
#include "client/ui/widget_kinds.h"
#include "common/base/text.h"

static const float PADDING = 12;

static size_t selection_start(const Widget *field) {
    return field->caret < field->mark ? field->caret : field->mark;
}

static size_t selection_end(const Widget *field) {
    return field->caret + field->mark - selection_start(field);
}

// A secret is shown as a star for each byte, so that offsets stay as they are.
static char *as_shown(const Widget *field, const char *text) {
    char *shown = text_format("%s", text);
    return field->spec.secret ? memset(shown, '*', strlen(shown)) : shown;
}

static float width_to(const Screen *screen, const Widget *field, const char *text, size_t offset) {
    char *shown = as_shown(field, text);
    float width = text_width(screen->ui, text_span(shown, 0, offset), (float)field->spec.size);
    free(shown);
    return width;
}

// `text` is what is shown, and the part from `start` to `end` is selected or being composed.
static void draw_editing(const Screen *screen, Widget *field, const char *text, size_t start,
                         size_t end, DrawList *list) {
    TextStyle style = widget_style(field);
    Rect box = rect_inset(field->rect, PADDING, 0);
    float caret = width_to(screen, field, text, field->composition ? end : field->caret);
    float hidden = fmaxf(0, width_to(screen, field, text, strlen(text)) - box.width);
    field->scroll = fminf(clampf(field->scroll, caret - box.width, caret), hidden);

    Spot origin = {box.x - field->scroll, rect_centre(box).y};
    float from = width_to(screen, field, text, start);
    Rect span = {origin.x + from, origin.y - style.size * 0.6F,
                 width_to(screen, field, text, end) - from, style.size * 1.2F};
    draw_clip_begin(list, rect_inset(box, -2, 0));
    if (field->composition) {
        draw_fill(list, rect_align(span, ANCHOR_BOTTOM, (Size){span.width, 2}), COLOUR_GOLD);
    } else {
        draw_fill(list, span, COLOUR_SEA);
    }
    draw_text_line(list, bytes_of_text(text), origin, style.size, style.colour, false);
    draw_fill(list, (Rect){origin.x + caret - 1, span.y, 2, span.height}, COLOUR_GOLD);
    draw_clip_end(list);
}

static char *with_selection_replaced(const Widget *field, Bytes piece) {
    const char *text = widget_text(field);
    return text_format("%.*s%.*s%s", (int)selection_start(field), text, (int)piece.size,
                       (const char *)piece.data, text + selection_end(field));
}

void field_draw(const Screen *screen, Widget *widget, DrawList *list) {
    bool focused = screen->focused == widget;
    Rect box = rect_inset(widget->rect, PADDING, 0);
    TextStyle style = widget_style(widget);
    size_t start = selection_start(widget);
    widget_draw_skin(screen, widget, focused ? "_focus" : "", list);
    if (widget->composition) {
        char *shown = with_selection_replaced(widget, bytes_of_text(widget->composition));
        draw_editing(screen, widget, shown, start, start + strlen(widget->composition), list);
        free(shown);
        return;
    }
    char *text = as_shown(widget, widget_text(widget));
    if (!*text) {
        style.colour = colour_faded(COLOUR_STONE, 0.8F);
        draw_text(list, screen->ui, ui_text(screen->ui, widget->spec.text), rect_inset(box, 3, 0),
                  style);
    }
    if (focused) {
        draw_editing(screen, widget, text, start, selection_end(widget), list);
    } else {
        draw_text(list, screen->ui, text, box, style);
    }
    free(text);
}

// Puts `typed` in place of the selection, less its control characters and what there is no room
// for.
static Reply insert(Widget *field, const char *typed) {
    char *rest = with_selection_replaced(field, bytes_of_text(""));
    int64_t room = field->spec.most - (int64_t)text_letter_count(rest);
    free(rest);
    Buffer piece = {0};
    for (Letter letter; *typed && room > 0; typed += letter.size) {
        letter = letter_at(typed);
        if (letter.code != 0xfffd && utf8proc_category(letter.code) != UTF8PROC_CATEGORY_CC) {
            buffer_append(&piece, text_span(typed, 0, letter.size));
            room--;
        }
    }
    size_t caret = selection_start(field) + piece.count;
    char *text = with_selection_replaced(field, bytes_of_text(buffer_text(&piece)));
    bool changed = !text_equal(text, widget_text(field));
    widget_set_text(field, text);
    field->caret = field->mark = caret;
    free(text);
    ARRAY_FREE(&piece);
    return changed ? REPLY_CHANGED : REPLY_TAKEN;
}

// One letter or word from the caret.
static size_t step(const Widget *field, bool forwards, bool by_word) {
    const char *text = widget_text(field);
    size_t at = field->caret;
    do {
        at = !forwards ? letter_before(text, at) : text[at] ? at + letter_at(text + at).size : at;
    } while (by_word && at > 0 && text[at] && !(text[at - 1] == ' ' && text[at] != ' '));
    return at;
}

static Reply move_caret(Widget *field, size_t offset, bool selecting) {
    field->caret = offset;
    field->mark = selecting ? field->mark : offset;
    return REPLY_TAKEN;
}

static size_t offset_under(const Screen *screen, const Widget *field, Spot point) {
    const char *text = widget_text(field);
    float x = point.x - field->rect.x - PADDING + field->scroll;
    size_t at = 0;
    while (text[at]) {
        size_t next = at + letter_at(text + at).size;
        if (width_to(screen, field, text, at) + width_to(screen, field, text, next) > 2 * x) {
            break;
        }
        at = next;
    }
    return at;
}

static Reply select_all(Widget *field) {
    field->mark = 0;
    return move_caret(field, strlen(widget_text(field)), true);
}

static Reply use_clipboard(Device *device, Widget *field, Nav nav) {
    Reply reply = REPLY_TAKEN;
    char *text = NULL;
    if (nav == NAV_PASTE) {
        text = device->clipboard_read(device);
        reply = insert(field, text);
    } else if (field->caret != field->mark && !field->spec.secret) {
        text = bytes_to_text(text_span(field->text, selection_start(field), selection_end(field)));
        device->clipboard_write(device, text);
        reply = nav == NAV_CUT ? insert(field, "") : reply;
    }
    free(text);
    return reply;
}

static Reply press_key(Screen *screen, Widget *field, const Event *event) {
    bool has_selection = field->caret != field->mark;
    bool forwards = event->nav == NAV_RIGHT || event->nav == NAV_DELETE;
    switch (event->nav) {
    case NAV_LEFT:
    case NAV_RIGHT:
        if (has_selection && !event->shift) {
            return move_caret(field, forwards ? selection_end(field) : selection_start(field),
                              false);
        }
        return move_caret(field, step(field, forwards, event->control), event->shift);
    case NAV_HOME:
        return move_caret(field, 0, event->shift);
    case NAV_END:
        return move_caret(field, strlen(widget_text(field)), event->shift);
    case NAV_BACKSPACE:
    case NAV_DELETE:
        if (!has_selection) {
            field->caret = step(field, forwards, event->control);
        }
        return insert(field, "");
    case NAV_SELECT_ALL:
        return select_all(field);
    case NAV_COPY:
    case NAV_CUT:
    case NAV_PASTE:
        return use_clipboard(screen->ui->device, field, event->nav);
    case NAV_ENTER:
        return event->repeat ? REPLY_TAKEN : REPLY_ACTIVATED;
    case NAV_TAB:
    case NAV_UP:
    case NAV_DOWN:
    case NAV_ESCAPE:
    case NAV_UNDO:
    case NAV_REDO:
    case NAV_SAVE:
        return REPLY_IGNORED;
    default:
        return REPLY_TAKEN; // A letter is not a hotkey here.
    }
}

Reply field_handle(Screen *screen, Widget *widget, const Event *event) {
    switch (event->kind) {
    case EVENT_COMPOSE:
    case EVENT_TEXT:
        free(widget->composition);
        widget->composition =
            event->kind == EVENT_COMPOSE && *event->text ? text_format("%s", event->text) : NULL;
        return event->kind == EVENT_TEXT ? insert(widget, event->text) : REPLY_TAKEN;
    case EVENT_KEY_DOWN:
        // Until a composition is done, every key is the input method's.
        return widget->composition ? REPLY_TAKEN : press_key(screen, widget, event);
    case EVENT_KEY_UP:
        return REPLY_TAKEN;
    case EVENT_POINTER_DOWN:
        return event->double_click
                   ? select_all(widget)
                   : move_caret(widget, offset_under(screen, widget, event->at), event->shift);
    case EVENT_POINTER_MOVE:
        return move_caret(widget, offset_under(screen, widget, event->at), true);
    default:
        return REPLY_IGNORED;
    }
}
