// Panels, dialogs, images, labels and buttons.
#include "client/ui/widget_kinds.h"

static const float ICON_GAP = 8;

static const Sprite *image_of(const Screen *screen, const Widget *widget) {
    return widget->image ? widget->image : ui_sprite(screen->ui, "%s", widget->spec.image);
}

void panel_draw(const Screen *screen, Widget *widget, DrawList *list) {
    if (widget->spec.colour) {
        draw_fill(list, widget->rect, colour_named(widget->spec.colour));
    }
    widget_draw_skin(screen, widget, widget->selected ? "_selected" : "", list);
}

void dialog_draw(const Screen *screen, Widget *widget, DrawList *list) {
    draw_fill(list, screen->ui->canvas.bounds, colour_faded(COLOUR_INK, 0.65F));
    panel_draw(screen, widget, list);
}

void image_draw(const Screen *screen, Widget *widget, DrawList *list) {
    const Ui *ui = screen->ui;
    widget_draw_skin(screen, widget, "", list);
    if (widget->spec.cover) {
        draw_backdrop(list, image_of(screen, widget), widget->rect);
    } else {
        Pose pose = {.seconds = ui->settings.reduced_motion ? 0 : ui->seconds,
                     .tint = widget->colour};
        draw_picture(list, image_of(screen, widget), widget->rect, pose);
    }
}

// The icon and the text are aligned together, as one piece.
static void draw_caption(const Screen *screen, Widget *widget, Rect box, DrawList *list) {
    const char *text = widget_caption(screen, widget);
    const Sprite *icon = image_of(screen, widget);
    if (icon) {
        float side = fminf(fminf(box.width, box.height), (float)widget->spec.size * 1.4F);
        float lead = *text ? side + ICON_GAP : side;
        Size extent = text_extent(screen->ui, text, box.width - lead, widget_style(widget));
        box = rect_align(box, widget->spec.align,
                         (Size){fminf(box.width, lead + extent.width), box.height});
        Pose pose = {.tint = widget->disabled ? colour_faded(COLOUR_WHITE, 0.45F) : 0};
        draw_picture(list, icon,
                     rect_align(rect_cut_left(&box, lead), ANCHOR_LEFT, (Size){side, side}), pose);
    }
    widget_draw_text(screen, widget, text, box, list);
}

void label_draw(const Screen *screen, Widget *widget, DrawList *list) {
    const Sprite *skin = ui_sprite(screen->ui, "skin/%s", widget->spec.skin);
    draw_skin(list, skin, widget->rect, 0);
    draw_caption(screen, widget,
                 skin ? rect_inset(widget->rect, (float)skin->border + 2, 4) : widget->rect, list);
}

void button_draw(const Screen *screen, Widget *widget, DrawList *list) {
    bool down = screen->pressed == widget && (screen->pressing_key || screen->hovered == widget);
    bool has_selected_skin = ui_sprite(screen->ui, "skin/%s_selected", widget->spec.skin) != NULL;
    down |= widget->selected && !has_selected_skin;
    const char *variant = widget->disabled            ? "_disabled"
                          : down                      ? "_pressed"
                          : widget->selected          ? "_selected"
                          : screen->hovered == widget ? "_hover"
                                                      : "";
    widget_draw_skin(screen, widget, variant, list);
    // A button's face sits above its lip, and sinks onto it.
    Rect face = rect_inset(widget->rect, *widget_caption(screen, widget) ? 12 : 6, 6);
    face.y += down ? 1 : -2;
    draw_caption(screen, widget, face, list);
}

Reply button_handle(Screen *screen, Widget *widget, const Event *event) {
    Nav nav = event_nav(event);
    if (nav == NAV_ENTER || nav == NAV_SPACE) {
        if (!event->repeat) {
            screen->pressed = widget;
            screen->pressing_key = event->key;
        }
        return REPLY_TAKEN;
    }
    bool released = event->kind == EVENT_POINTER_UP
                        ? screen->hovered == widget
                        : event->kind == EVENT_KEY_UP && screen->pressed == widget &&
                              screen->pressing_key == event->key;
    return released ? REPLY_ACTIVATED : REPLY_IGNORED;
}
