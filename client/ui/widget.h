// One widget on a screen. A scene sets the first group of members and reads any.
#pragma once

#include "client/ui/colour.h"
#include "client/ui/event.h"
#include "client/ui/layout.h"
#include "client/ui/sprites.h"

// One line of a list, or one option of a choice.
typedef struct {
    const char *text; // Tabs part a list's columns.
    const Sprite *icon;
    Colour colour;
} Row;

typedef struct {
    char *text;
    Row row; // Its text is the copy above.
} OwnedRow;

struct Widget {
    bool hidden; // With all that is in it. Showing a dialog opens it.
    bool disabled;
    bool selected;       // A button that stays down, such as the chosen card.
    int32_t value;       // Of a gauge, slider or toggle; the row of a choice or list, or -1.
    Colour colour;       // Of its text, or a gauge's bar, or an image's tint; 0 for the layout's.
    const Sprite *image; // NULL for the layout's.

    WidgetSpec spec;
    int32_t index; // Which copy this is, if it or something around it repeats.
    bool repeated;
    Widget *parent;
    Rect rect;
    bool overflows; // Its text was cut short when last drawn.

    char *text, *tooltip; // NULL for the layout's.
    ARRAY(OwnedRow) rows;
    float scroll;
    int32_t value_in_view; // The list's row that was last scrolled to.
    bool at_end;           // A list scrolled to its end stays there as it grows.
    size_t caret, mark;    // A field's selection lies between these.
    char *composition;
};

// These copy their text, and are cheap enough to call on every update. NULL restores the layout's.
void widget_set_text(Widget *widget, const char *text);
void widget_set_tooltip(Widget *widget, const char *text);
void widget_set_number(Widget *widget, int64_t number);
// What was set or typed; "" if nothing was.
const char *widget_text(const Widget *widget);

// Filling the rows again keeps the value and the scroll position.
void widget_clear_rows(Widget *widget);
void widget_add_row(Widget *widget, Row row);
void widget_set_row(Widget *widget, size_t index, Row row);

// Where the knob of a slider would be at that value.
float slider_x_of(const Widget *slider, int32_t value);

bool widget_is_shown(const Widget *widget);
bool widget_is_within(const Widget *widget, const Widget *ancestor);
void widget_deinit(Widget *widget);
