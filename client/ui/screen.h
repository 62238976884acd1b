// A layout brought to life: its widgets, and which has the pointer and the keyboard.
#pragma once

#include "client/ui/typeset.h"
#include "client/ui/widget.h"

// All zeros is a screen with no widgets. It must not move once open.
typedef struct {
    // While set, keys go straight to the scene, as when one is being rebound.
    bool raw_keys;

    Ui *ui;
    ARRAY(Widget) widgets; // Back to front; each is followed by those within it.
    Widget spare;
    bool is_menu;
    Widget *hovered, *pressed, *focused;
    Scancode pressing_key; // What holds `pressed` down; 0 for the pointer.
    Widget *dialog, *focus_before_dialog;
    Spot pointer, press_point;
    const Widget *tooltip_owner;
    double tooltip_due_seconds;
} Screen;

// Draws the inside of an area widget, which is already clipped.
typedef struct AreaPainter AreaPainter;
struct AreaPainter {
    void (*paint)(AreaPainter *painter, const Widget *area, DrawList *list);
};

// Opening it again, with an edited layout, keeps the contents of the widgets that remain. So look
// widgets up by name when you need them, and keep no pointers.
void screen_open(Screen *screen, Ui *ui, const Layout *layout);
void screen_close(Screen *screen);
// Places the widgets on the canvas as it now is.
void screen_arrange(Screen *screen);

// Never NULL: players edit layouts, so a name that is missing gets a spare that is never drawn.
Widget *screen_widget(Screen *screen, const char *name);
// Copy `index` of a widget that repeats, or lies within one that does.
Widget *screen_item(Screen *screen, const char *name, int32_t index);
// NULL takes the keyboard from all widgets.
void screen_focus(Screen *screen, Widget *widget);

// Gives the event to the widgets, and returns what the scene should hear of it: a widget's event,
// the event itself if no widget wanted it, or EVENT_NONE.
Event screen_handle(Screen *screen, Event event);
void screen_draw(Screen *screen, AreaPainter *painter, DrawList *list);

// The field that is being typed in, or NULL.
const Widget *screen_typing(const Screen *screen);
// One fact a line about each widget in view, such as "play focused" or "card#2 text Archer".
void screen_describe(const Screen *screen, Buffer *out);

// Fills a choice with the languages, and chooses the player's.
void widget_offer_languages(Widget *choice, const Ui *ui);

// A note on a tooltip's skin, beside `near` and within the canvas.
void draw_tooltip(DrawList *list, const Ui *ui, const char *text, Rect near);
