// The table of widget kinds, and what they share.
#include "client/ui/widget_kinds.h"

static const WidgetClass CLASSES[WIDGET_KIND_COUNT] = {
    [WIDGET_PANEL] = {panel_draw, NULL},
    [WIDGET_DIALOG] = {dialog_draw, NULL},
    [WIDGET_IMAGE] = {image_draw, NULL},
    [WIDGET_LABEL] = {label_draw, NULL},
    [WIDGET_BUTTON] = {button_draw, button_handle},
    [WIDGET_GAUGE] = {gauge_draw, NULL},
    [WIDGET_SLIDER] = {slider_draw, slider_handle},
    [WIDGET_TOGGLE] = {toggle_draw, toggle_handle},
    [WIDGET_CHOICE] = {choice_draw, choice_handle},
    [WIDGET_FIELD] = {field_draw, field_handle},
    [WIDGET_LIST] = {list_draw, list_handle},
    [WIDGET_AREA] = {panel_draw, NULL},
};

const WidgetClass *widget_class(const Widget *widget) {
    return &CLASSES[widget->spec.kind];
}

const char *widget_caption(const Screen *screen, const Widget *widget) {
    return widget->text ? widget->text : ui_text(screen->ui, widget->spec.text);
}

TextStyle widget_style(const Widget *widget) {
    const WidgetSpec *spec = &widget->spec;
    Colour colour = widget->colour ? widget->colour : colour_named(spec->colour);
    return (TextStyle){.size = (float)spec->size,
                       .colour = widget->disabled ? COLOUR_STONE
                                 : colour         ? colour
                                                  : COLOUR_PARCHMENT,
                       .align = spec->align,
                       .wrap = spec->wrap,
                       .outline = spec->outline};
}

void widget_draw_text(const Screen *screen, Widget *widget, const char *text, Rect box,
                      DrawList *list) {
    widget->overflows = !draw_text(list, screen->ui, text, box, widget_style(widget));
}

void widget_draw_skin(const Screen *screen, const Widget *widget, const char *variant,
                      DrawList *list) {
    const Sprite *skin = ui_sprite(screen->ui, "skin/%s%s", widget->spec.skin, variant);
    if (skin) {
        draw_skin(list, skin, widget->rect, 0);
    } else {
        const Colour dimmed = 0x9090a0ffU;
        draw_skin(list, ui_sprite(screen->ui, "skin/%s", widget->spec.skin), widget->rect,
                  widget->disabled ? dimmed : 0);
    }
}

Reply widget_change(Widget *widget, int32_t value) {
    bool changed = value != widget->value;
    widget->value = value;
    return changed ? REPLY_CHANGED : REPLY_TAKEN;
}
