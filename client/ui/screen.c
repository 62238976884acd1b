// Builds a screen from its layout, draws it and describes it.
#include "client/ui/screen.h"

#include "client/ui/widget_kinds.h"
#include "common/base/text.h"

static const double TOOLTIP_DELAY_SECONDS = 0.4;
static const float TOOLTIP_WIDTH_MAX = 340;

static Widget *find(const Screen *screen, const char *name, int32_t index) {
    ARRAY_EACH (widget, &screen->widgets) {
        if (widget->index == index && text_equal(widget->spec.name, name)) {
            return widget;
        }
    }
    return NULL;
}

static size_t count_widgets(const Layout *layout) {
    size_t count = 0;
    ARRAY_EACH (spec, &layout->widgets) {
        size_t copies = 1;
        for (const WidgetSpec *up = spec; up; up = layout_find(layout, up->parent)) {
            copies *= (size_t)up->repeat;
        }
        count += copies;
    }
    return count;
}

// A widget that was on the screen before keeps its contents.
static Widget new_widget(Screen *old, const WidgetSpec *spec, Widget *parent, int32_t copy) {
    Widget widget = {
        .hidden = spec->hidden, .value = spec->kind == WIDGET_LIST ? -1 : 0, .at_end = true};
    int32_t index = parent && parent->repeated ? parent->index : copy;
    Widget *before = find(old, spec->name, index);
    if (before && before->spec.kind == spec->kind) {
        widget = *before;
        *before = (Widget){0};
    }
    widget.spec = *spec;
    widget.parent = parent;
    widget.index = index;
    widget.repeated = spec->repeat > 1 || (parent && parent->repeated);
    return widget;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a layout is long.
static void add_children(Screen *screen, Screen *old, const Layout *layout, Widget *parent) {
    ARRAY_EACH (spec, &layout->widgets) {
        if (!text_equal(spec->parent, parent ? parent->spec.name : "")) {
            continue;
        }
        for (int32_t copy = 0; copy < spec->repeat; copy++) {
            Widget *widget = &screen->widgets.items[screen->widgets.count++];
            *widget = new_widget(old, spec, parent, copy);
            add_children(screen, old, layout, widget);
        }
    }
}

void screen_open(Screen *screen, Ui *ui, const Layout *layout) {
    Screen old = *screen;
    *screen = (Screen){.ui = ui, .is_menu = *layout->focus, .pointer = {-1, -1}};
    // All at once, as widgets point at their parents.
    ARRAY_RESERVE(&screen->widgets, count_widgets(layout) + 1);
    add_children(screen, &old, layout, NULL);
    screen_close(&old);
    screen_arrange(screen);
    screen->focused = find(screen, layout->focus, 0);
}

void screen_close(Screen *screen) {
    ARRAY_EACH (widget, &screen->widgets) {
        widget_deinit(widget);
    }
    widget_deinit(&screen->spare);
    ARRAY_FREE(&screen->widgets);
    *screen = (Screen){0};
}

void screen_arrange(Screen *screen) {
    ARRAY_EACH (widget, &screen->widgets) {
        Rect parent = widget->parent ? widget->parent->rect : screen->ui->canvas.bounds;
        widget->rect =
            layout_place(&widget->spec, parent, widget->spec.repeat > 1 ? widget->index : 0);
    }
}

Widget *screen_item(Screen *screen, const char *name, int32_t index) {
    Widget *widget = find(screen, name, index);
    if (!widget) {
        TEXT_COPY(screen->spare.spec.name, name);
    }
    return widget ? widget : &screen->spare;
}

Widget *screen_widget(Screen *screen, const char *name) {
    return screen_item(screen, name, 0);
}

void widget_offer_languages(Widget *choice, const Ui *ui) {
    ARRAY_EACH (language, &ui->languages) {
        const char *name = language_find(language, "language.name");
        if (text_equal(language->code, ui->settings.language)) {
            choice->value = (int32_t)choice->rows.count;
        }
        widget_add_row(choice, (Row){.text = name ? name : language->code});
    }
}

void draw_tooltip(DrawList *list, const Ui *ui, const char *text, Rect near) {
    const float padding = 12;
    const float gap = 6;
    TextStyle style = {.size = 17, .wrap = true};
    Size extent = text_extent(ui, text, TOOLTIP_WIDTH_MAX, style);
    Size size = {extent.width + 2 * padding, extent.height + 2 * padding};
    Rect box = rect_align(near, ANCHOR_TOP, size);
    Rect room = rect_inset(ui->canvas.bounds, gap, gap);
    bool fits_above = near.y - gap - size.height >= room.y;
    box.y = fits_above ? near.y - gap - size.height : near.y + near.height + gap;
    box.x = clampf(box.x, room.x, room.x + room.width - size.width);
    box.y = clampf(box.y, room.y, room.y + room.height - size.height);
    draw_skin(list, ui_sprite(ui, "skin/tooltip"), box, 0);
    // The slack keeps rounding from breaking the longest line again.
    draw_text(list, ui, text, rect_inset(box, padding - 0.5F, padding), style);
}

static const char *tooltip_of(const Screen *screen, const Widget *widget) {
    return widget->tooltip ? widget->tooltip : ui_text(screen->ui, widget->spec.tooltip);
}

static bool tooltip_is_up(const Screen *screen) {
    return screen->tooltip_owner && screen->ui->seconds >= screen->tooltip_due_seconds;
}

static void show_tooltip(Screen *screen, DrawList *list) {
    const Widget *owner = screen->ui->keyboard_in_use ? screen->focused : screen->hovered;
    if (owner && (screen->pressed || !*tooltip_of(screen, owner))) {
        owner = NULL;
    }
    if (owner != screen->tooltip_owner) {
        // Moving from one tooltip to the next needs no second wait.
        double delay = tooltip_is_up(screen) ? 0 : TOOLTIP_DELAY_SECONDS;
        screen->tooltip_due_seconds = screen->ui->seconds + delay;
        screen->tooltip_owner = owner;
    }
    if (owner && tooltip_is_up(screen)) {
        draw_tooltip(list, screen->ui, tooltip_of(screen, owner), owner->rect);
    } else if (owner) {
        list->animated = true;
    }
}

void screen_draw(Screen *screen, AreaPainter *painter, DrawList *list) {
    screen_settle(screen);
    ARRAY_EACH (widget, &screen->widgets) {
        if (!widget_is_shown(widget)) {
            continue;
        }
        widget_class(widget)->draw(screen, widget, list);
        if (widget->spec.kind == WIDGET_AREA && painter) {
            draw_clip_begin(list, widget->rect);
            painter->paint(painter, widget, list);
            draw_clip_end(list);
        }
        if (widget == screen->focused && screen->ui->keyboard_in_use && !screen_typing(screen)) {
            float margin = *widget->spec.skin ? -4 : -7;
            draw_skin(list, ui_sprite(screen->ui, "skin/focus"),
                      rect_inset(widget->rect, margin, -4), 0);
        }
    }
    show_tooltip(screen, list);
}

static void describe_text(const char *name, const char *fact, const char *text, Buffer *out) {
    char *escaped = text_escape(text);
    buffer_printf(out, "%s %s %s\n", name, fact, escaped);
    free(escaped);
}

static void describe_widget(const Screen *screen, const Widget *widget, Buffer *out) {
    char *name = widget->repeated ? text_format("%s#%d", widget->spec.name, widget->index)
                                  : text_format("%s", widget->spec.name);
    Rect at = canvas_to_window(&screen->ui->canvas, widget->rect);
    buffer_printf(out, "%s at %ld %ld %ld %ld\n%s value %d\n", name, lroundf(at.x), lroundf(at.y),
                  lroundf(at.width), lroundf(at.height), name, widget->value);
    describe_text(name, "text", widget->spec.secret ? "" : widget_caption(screen, widget), out);
    ARRAY_EACH (row, &widget->rows) {
        describe_text(name, "row", row->text, out);
    }
    const struct {
        const char *word;
        bool holds;
    } facts[] = {
        {"shown", true},
        {widget->disabled ? "disabled" : "enabled", true},
        {"selected", widget->selected},
        {"focused", widget == screen->focused},
        {"hovered", widget == screen->hovered},
        {"pressed", widget == screen->pressed},
        {"tooltip", widget == screen->tooltip_owner && tooltip_is_up(screen)},
        {"overflows", widget->overflows},
    };
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        if (facts[i].holds) {
            buffer_printf(out, "%s %s\n", name, facts[i].word);
        }
    }
    free(name);
}

void screen_describe(const Screen *screen, Buffer *out) {
    ARRAY_EACH (widget, &screen->widgets) {
        if (widget_is_shown(widget)) {
            describe_widget(screen, widget, out);
        }
    }
    if (*screen->spare.spec.name) {
        buffer_printf(out, "%s missing\n", screen->spare.spec.name);
    }
}
