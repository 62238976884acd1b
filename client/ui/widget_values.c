// Gauges, sliders, toggles and choices: the widgets that show one value.
#include "client/ui/widget_kinds.h"
#include "common/base/number.h"

static const float KNOB_SIDE = 24;
static const Size SWITCH_SIZE = {56, 28};

static float fraction_of(const Widget *widget, int32_t value) {
    const WidgetSpec *spec = &widget->spec;
    return (float)(clamp32(value, spec->least, spec->most) - spec->least) /
           (float)(spec->most - spec->least);
}

// Plain shapes, so that it shows before any art has loaded.
void gauge_draw(const Screen *screen, Widget *widget, DrawList *list) {
    TextStyle style = widget_style(widget);
    Rect bar = rect_inset(widget->rect, 3, 3);
    draw_rounded(list, widget->rect, widget->rect.height / 2, COLOUR_INK);
    draw_rounded(list, bar, bar.height / 2, COLOUR_DEEP_SEA);
    draw_clip_begin(
        list, (Rect){bar.x, bar.y, bar.width * fraction_of(widget, widget->value), bar.height});
    draw_rounded(list, bar, bar.height / 2, style.colour);
    Rect gleam = {bar.x + bar.height / 2, bar.y + 2, bar.width - bar.height, bar.height / 4};
    draw_rounded(list, gleam, gleam.height / 2, colour_faded(COLOUR_WHITE, 0.35F));
    draw_clip_end(list);
    style.colour = COLOUR_WHITE;
    widget->overflows = !draw_text(list, screen->ui, widget_caption(screen, widget), bar, style);
}

static void draw_knob(const Screen *screen, const Widget *widget, Spot centre, DrawList *list) {
    Rect knob = rect_inset((Rect){centre.x, centre.y, 0, 0}, -KNOB_SIDE / 2, -KNOB_SIDE / 2);
    if (screen->hovered == widget && !widget->disabled) {
        draw_circle(list, centre, KNOB_SIDE / 2 + 3, colour_faded(COLOUR_WHITE, 0.3F));
    }
    draw_picture(list, ui_sprite(screen->ui, "skin/knob"), knob,
                 (Pose){.tint = widget->disabled ? COLOUR_STONE : 0});
}

static Rect slider_track(const Widget *widget) {
    return rect_align(widget->rect, ANCHOR_CENTRE, (Size){widget->rect.width - KNOB_SIDE, 12});
}

float slider_x_of(const Widget *slider, int32_t value) {
    Rect track = slider_track(slider);
    return track.x + track.width * fraction_of(slider, value);
}

void slider_draw(const Screen *screen, Widget *widget, DrawList *list) {
    Rect track = slider_track(widget);
    draw_skin(list, ui_sprite(screen->ui, "skin/track"), track, 0);
    track.width *= fraction_of(widget, widget->value);
    draw_skin(list, ui_sprite(screen->ui, "skin/fill"), track, 0);
    draw_knob(screen, widget, (Spot){track.x + track.width, rect_centre(track).y}, list);
}

// -1 for Left, 1 for Right.
static int32_t direction_of(const Event *event) {
    return (event_nav(event) == NAV_RIGHT) - (event_nav(event) == NAV_LEFT);
}

Reply slider_handle(Screen *screen, Widget *widget, const Event *event) {
    (void)screen;
    const WidgetSpec *spec = &widget->spec;
    int64_t value;
    if (event->kind == EVENT_POINTER_DOWN || event->kind == EVENT_POINTER_MOVE) {
        Rect track = slider_track(widget);
        float along = clampf((event->at.x - track.x) / track.width, 0, 1);
        value = spec->least +
                lroundf(along * (float)(spec->most - spec->least) / (float)spec->step) * spec->step;
    } else if (direction_of(event) != 0) {
        value = (int64_t)widget->value + direction_of(event) * spec->step;
    } else if (event_nav(event) == NAV_HOME || event_nav(event) == NAV_END) {
        value = event->nav == NAV_HOME ? spec->least : spec->most;
    } else {
        return REPLY_IGNORED;
    }
    return widget_change(widget, clamp32(value, spec->least, spec->most));
}

void toggle_draw(const Screen *screen, Widget *widget, DrawList *list) {
    Rect caption = widget->rect;
    Rect groove =
        rect_align(rect_cut_right(&caption, SWITCH_SIZE.width + 8), ANCHOR_RIGHT, SWITCH_SIZE);
    float radius = groove.height / 2;
    draw_rounded(list, groove, radius, COLOUR_INK);
    draw_rounded(list, rect_inset(groove, 2, 2), radius - 2,
                 widget->value ? COLOUR_GRASS : COLOUR_DEEP_SEA);
    float along = widget->value ? groove.width - radius : radius;
    draw_knob(screen, widget, (Spot){groove.x + along, groove.y + radius}, list);
    widget_draw_text(screen, widget, widget_caption(screen, widget), caption, list);
}

Reply toggle_handle(Screen *screen, Widget *widget, const Event *event) {
    Reply reply = button_handle(screen, widget, event);
    return reply == REPLY_ACTIVATED ? widget_change(widget, !widget->value) : reply;
}

void choice_draw(const Screen *screen, Widget *widget, DrawList *list) {
    widget_draw_skin(screen, widget, "", list);
    Rect box = rect_inset(widget->rect, 6, 7);
    float opacity = widget->disabled ? 0.25F : screen->hovered == widget ? 1 : 0.8F;
    Pose pose = {.tint = colour_faded(COLOUR_WHITE, opacity)};
    draw_picture(list, ui_sprite(screen->ui, "icon/left"), rect_cut_left(&box, box.height), pose);
    draw_picture(list, ui_sprite(screen->ui, "icon/right"), rect_cut_right(&box, box.height), pose);
    if (widget->value >= 0 && (size_t)widget->value < widget->rows.count) {
        widget_draw_text(screen, widget, widget->rows.items[widget->value].text, box, list);
    }
}

Reply choice_handle(Screen *screen, Widget *widget, const Event *event) {
    int32_t count = (int32_t)widget->rows.count;
    int32_t direction = direction_of(event);
    if (direction == 0) {
        Reply reply = button_handle(screen, widget, event);
        if (reply != REPLY_ACTIVATED) {
            return reply;
        }
        bool on_left =
            event_is_pointer(event) && event->at.x < widget->rect.x + widget->rect.width / 3;
        direction = on_left ? -1 : 1;
    }
    return count > 0 ? widget_change(widget, (widget->value + direction + count) % count)
                     : REPLY_TAKEN;
}
