// The scrolling list. Only the rows in view are drawn, so it may be long.
#include "client/ui/letters.h"
#include "client/ui/widget_kinds.h"
#include "common/base/number.h"
#include "common/base/text.h"

static const float BAR_WIDTH = 14;
static const float THUMB_HEIGHT_MIN = 28;
static const float ROWS_A_NOTCH = 3;

typedef struct {
    Rect rows, bar; // The bar has no width if everything fits.
    float row_height;
    float scroll_most;
} Parts;

static Parts parts_of(const Widget *widget) {
    Parts parts = {.rows = rect_inset(widget->rect, 5, 5),
                   .row_height = (float)widget->spec.row_height};
    parts.scroll_most = fmaxf(0, (float)widget->rows.count * parts.row_height - parts.rows.height);
    parts.bar = rect_cut_right(&parts.rows, parts.scroll_most > 0 ? BAR_WIDTH : 0);
    return parts;
}

static Rect thumb_of(const Widget *widget, const Parts *parts) {
    Rect bar = parts->bar;
    float height =
        fmaxf(THUMB_HEIGHT_MIN, bar.height * bar.height / (bar.height + parts->scroll_most));
    return (Rect){bar.x, bar.y + (bar.height - height) * widget->scroll / parts->scroll_most,
                  bar.width, height};
}

static Reply scroll_to(Widget *widget, const Parts *parts, float scroll) {
    widget->scroll = clampf(scroll, 0, parts->scroll_most);
    widget->at_end = widget->scroll >= parts->scroll_most;
    return REPLY_TAKEN;
}

static void follow_changes(Widget *widget, const Parts *parts) {
    float scroll = widget->scroll;
    if (!widget->spec.focusable) {
        scroll = widget->at_end ? parts->scroll_most : scroll;
    } else if (widget->value != widget->value_in_view) {
        float top = (float)widget->value * parts->row_height;
        scroll = clampf(scroll, top + parts->row_height - parts->rows.height, top);
        widget->value_in_view = widget->value;
    }
    scroll_to(widget, parts, scroll);
}

// The first column has its share of the width, and the others divide the rest.
static bool draw_columns(const Screen *screen, const Widget *widget, Row row, Rect box,
                         DrawList *list) {
    TextStyle style = widget_style(widget);
    style.colour = row.colour ? row.colour : style.colour;
    if (row.icon) {
        draw_picture(list, row.icon, rect_cut_left(&box, box.height), (Pose){0});
        rect_cut_left(&box, 6);
    }
    float tabs = 0;
    for (const char *tab = row.text; (tab = strchr(tab, '\t')); tab++) {
        tabs++;
    }
    float width = box.width * (tabs > 0 ? (float)widget->spec.first_column_percent / PERCENT : 1);
    float other_width = (box.width - width) / fmaxf(1, tabs);
    char *copy = text_format("%s", row.text);
    bool fitted = true;
    for (char *rest = copy, *cell; (cell = strsep(&rest, "\t"));) {
        fitted &= draw_text(list, screen->ui, cell, rect_cut_left(&box, width), style);
        width = other_width;
        style.align = ANCHOR_RIGHT;
    }
    free(copy);
    return fitted;
}

void list_draw(const Screen *screen, Widget *widget, DrawList *list) {
    Parts parts = parts_of(widget);
    follow_changes(widget, &parts);
    widget_draw_skin(screen, widget, "", list);
    widget->overflows = false;
    if (widget->rows.count == 0) {
        TextStyle quiet = {(float)widget->spec.size, COLOUR_STONE, ANCHOR_CENTRE, .wrap = true};
        draw_text(list, screen->ui, widget_caption(screen, widget), parts.rows, quiet);
    }
    draw_clip_begin(list, parts.rows);
    for (size_t i = (size_t)(widget->scroll / parts.row_height); i < widget->rows.count; i++) {
        float top = (float)i * parts.row_height - widget->scroll;
        if (top >= parts.rows.height) {
            break;
        }
        Rect box = {parts.rows.x, parts.rows.y + top, parts.rows.width, parts.row_height};
        if ((int32_t)i == widget->value) {
            draw_skin(list, ui_sprite(screen->ui, "skin/row_selected"), box, 0);
        } else if (widget->spec.focusable && screen->hovered == widget &&
                   rect_contains(box, screen->pointer)) {
            draw_rounded(list, box, 6, colour_faded(COLOUR_WHITE, 0.1F));
        }
        widget->overflows |=
            !draw_columns(screen, widget, widget->rows.items[i].row, rect_inset(box, 12, 3), list);
    }
    draw_clip_end(list);
    if (parts.scroll_most > 0) {
        draw_rounded(list, rect_inset(parts.bar, 3, 0), 4, colour_faded(COLOUR_SEA, 0.2F));
        draw_rounded(list, rect_inset(thumb_of(widget, &parts), 3, 0), 4, COLOUR_SAND);
    }
}

static Reply use_pointer(const Screen *screen, Widget *widget, const Parts *parts,
                         const Event *event) {
    if (event->kind == EVENT_WHEEL) {
        return scroll_to(widget, parts,
                         widget->scroll - event->wheel * ROWS_A_NOTCH * parts->row_height);
    }
    if (rect_contains(parts->bar, screen->press_point)) {
        float thumb = thumb_of(widget, parts).height;
        float along =
            (event->at.y - parts->bar.y - thumb / 2) / fmaxf(1, parts->bar.height - thumb);
        return scroll_to(widget, parts, along * parts->scroll_most);
    }
    int32_t row = (int32_t)((event->at.y - parts->rows.y + widget->scroll) / parts->row_height);
    if (event->kind != EVENT_POINTER_DOWN || !widget->spec.focusable ||
        (size_t)row >= widget->rows.count) {
        return REPLY_TAKEN;
    }
    return event->double_click && row == widget->value ? REPLY_ACTIVATED
                                                       : widget_change(widget, row);
}

Reply list_handle(Screen *screen, Widget *widget, const Event *event) {
    Parts parts = parts_of(widget);
    if (event_is_pointer(event)) {
        return use_pointer(screen, widget, &parts, event);
    }
    int32_t last = (int32_t)widget->rows.count - 1;
    int32_t page = (int32_t)(parts.rows.height / parts.row_height);
    const int32_t moves[NAV_COUNT] = {
        [NAV_UP] = -1,          [NAV_DOWN] = 1,         [NAV_PAGE_UP] = -page,
        [NAV_PAGE_DOWN] = page, [NAV_HOME] = -last - 1, [NAV_END] = last + 1,
    };
    Nav nav = event_nav(event);
    if (nav == NAV_ENTER && !event->repeat && widget->value >= 0 && widget->value <= last) {
        return REPLY_ACTIVATED;
    }
    // Past either end, an arrow moves the focus on instead.
    int32_t row = clamp32(widget->value + moves[nav], 0, last);
    return last >= 0 && moves[nav] != 0 && row != widget->value ? widget_change(widget, row)
                                                                : REPLY_IGNORED;
}
