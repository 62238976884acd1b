// How each kind of widget looks and behaves. Private to client/ui.
#pragma once

#include "client/ui/screen.h"

typedef enum {
    REPLY_IGNORED,
    REPLY_TAKEN,
    REPLY_CHANGED,
    REPLY_ACTIVATED,
} Reply;

// A widget gets the keys while it has the focus, the wheel while it is hovered, and the primary
// button and the pointer's moves from a press on it until the release.
typedef Reply WidgetHandler(Screen *screen, Widget *widget, const Event *event);
typedef void WidgetPainter(const Screen *screen, Widget *widget, DrawList *list);

typedef struct {
    WidgetPainter *draw;
    WidgetHandler *handle; // NULL if it takes no input.
} WidgetClass;

const WidgetClass *widget_class(const Widget *widget);

WidgetPainter panel_draw, dialog_draw, image_draw, label_draw, button_draw, gauge_draw, slider_draw,
    toggle_draw, choice_draw, field_draw, list_draw;
WidgetHandler button_handle, slider_handle, toggle_handle, choice_handle, field_handle, list_handle;

// What was set, or else the layout's string.
const char *widget_caption(const Screen *screen, const Widget *widget);
TextStyle widget_style(const Widget *widget);
void widget_draw_text(const Screen *screen, Widget *widget, const char *text, Rect box,
                      DrawList *list);
// The skin with `variant`, such as "_hover", after its name; the plain one if there is none.
void widget_draw_skin(const Screen *screen, const Widget *widget, const char *variant,
                      DrawList *list);
Reply widget_change(Widget *widget, int32_t value);

// Catches up with what the scene has shown, hidden and disabled.
void screen_settle(Screen *screen);
