// Draws a second screen into an area, and does the geometry of dragging.
#include "client/scenes/editors/layout_preview.h"

#include "client/editor/layout_edit.h"

// On the real screen.
static const float HANDLE_SIDE = 9;
static const float SNAP_REACH = 5;
static const float MARGIN = 14;
// On the previewed canvas.
static const float GRID_STEP = 4;
static const float LENGTH_MIN = 4;

void preview_open(LayoutPreview *preview, const Ui *ui, const Layout *layout,
                  const char *selected) {
    preview->ui = *ui;
    preview->ui.keyboard_in_use = false;
    preview->ui.settings.reduced_motion = true;
    screen_close(&preview->screen);
    screen_open(&preview->screen, &preview->ui, layout);
    Widget *widget =
        layout_find(layout, selected) ? screen_widget(&preview->screen, selected) : NULL;
    preview->selected = widget;
    for (; widget; widget = widget->parent) {
        widget->hidden = false;
    }
}

void preview_deinit(LayoutPreview *preview) {
    screen_close(&preview->screen);
    draw_list_deinit(&preview->frame);
}

Spot preview_spot(const LayoutPreview *preview, Spot on_screen) {
    return (Spot){(on_screen.x - preview->origin.x) / preview->scale,
                  (on_screen.y - preview->origin.y) / preview->scale};
}

Rect preview_parent(const LayoutPreview *preview, const Widget *widget) {
    return widget->parent ? widget->parent->rect : preview->ui.canvas.bounds;
}

Rect preview_extent(const LayoutPreview *preview, const Widget *widget) {
    return layout_extent(&widget->spec, preview_parent(preview, widget));
}

bool preview_overflows(const LayoutPreview *preview, const Widget *widget) {
    Rect seen = rect_overlap(widget->rect, preview->ui.canvas.bounds);
    // Decoration may run off the edge on purpose.
    bool is_read = widget->spec.kind != WIDGET_PANEL && widget->spec.kind != WIDGET_IMAGE;
    return widget->overflows ||
           (is_read && seen.width + seen.height < widget->rect.width + widget->rect.height - 1);
}

static Rect on_screen(const LayoutPreview *preview, Rect rect) {
    return rect_scaled(rect, preview->origin, preview->scale);
}

static Rect handle_at(const LayoutPreview *preview, Anchor anchor) {
    float side = HANDLE_SIDE / preview->scale;
    return rect_align(rect_inset(preview_extent(preview, preview->selected), -side, -side), anchor,
                      (Size){side, side});
}

static bool is_in_view(const LayoutPreview *preview, const Widget *widget) {
    return widget_is_shown(widget) && widget_is_within(widget, preview->screen.dialog);
}

// What the scene would fill in is shown by its name.
static void draw_marks(const LayoutPreview *preview, const Widget *widget, DrawList *list) {
    const WidgetSpec *spec = &widget->spec;
    Rect box = on_screen(preview, widget->rect);
    bool is_blank = !*spec->text && !*spec->image && spec->kind != WIDGET_PANEL &&
                    spec->kind != WIDGET_DIALOG && spec->kind != WIDGET_IMAGE;
    bool decorates = widget->parent && widget->parent->spec.kind == WIDGET_BUTTON;
    if (is_blank && !decorates) {
        draw_frame(list, box, 1, colour_faded(COLOUR_FROST, 0.35F));
        draw_text(
            list, &preview->ui, spec->name, box,
            (TextStyle){12, colour_faded(COLOUR_FROST, 0.8F), ANCHOR_CENTRE, .outline = true});
    }
    if (preview_overflows(preview, widget)) {
        draw_fill(list, box, colour_faded(COLOUR_RED, 0.3F));
        draw_frame(list, box, 2, COLOUR_RED);
    }
}

static void draw_selection(const LayoutPreview *preview, DrawList *list) {
    const Widget *widget = preview->selected;
    Rect parent = on_screen(preview, preview_parent(preview, widget));
    Rect canvas = on_screen(preview, preview->ui.canvas.bounds);
    Rect anchor = rect_align(parent, widget->spec.anchor, (Size){0, 0});
    draw_frame(list, parent, 1, colour_faded(COLOUR_FROST, 0.7F));
    draw_circle(list, (Spot){anchor.x, anchor.y}, 6, COLOUR_INK);
    draw_circle(list, (Spot){anchor.x, anchor.y}, 4, COLOUR_FROST);
    Rect guides = on_screen(preview, (Rect){preview->guides.x, preview->guides.y, 0, 0});
    if (!isnan(guides.x)) {
        draw_fill(list, (Rect){guides.x, canvas.y, 1, canvas.height}, COLOUR_WHITE);
    }
    if (!isnan(guides.y)) {
        draw_fill(list, (Rect){canvas.x, guides.y, canvas.width, 1}, COLOUR_WHITE);
    }
    draw_frame(list, rect_inset(on_screen(preview, preview_extent(preview, widget)), -2, -2), 2,
               COLOUR_GOLD);
    for (Anchor place = 0; place <= ANCHOR_BOTTOM_RIGHT; place++) {
        if (place != ANCHOR_CENTRE) {
            Rect handle = on_screen(preview, handle_at(preview, place));
            draw_fill(list, handle, COLOUR_INK);
            draw_fill(list, rect_inset(handle, 1, 1), COLOUR_GOLD);
        }
    }
}

void preview_draw(LayoutPreview *preview, Rect area, DrawList *list) {
    Rect bounds = preview->ui.canvas.bounds;
    Rect room = rect_inset(area, MARGIN, MARGIN);
    preview->scale = fminf(room.width / bounds.width, room.height / bounds.height);
    Rect place = rect_align(room, ANCHOR_CENTRE,
                            (Size){bounds.width * preview->scale, bounds.height * preview->scale});
    preview->origin = (Spot){place.x, place.y};
    draw_begin(&preview->frame, bounds);
    draw_fill(&preview->frame, bounds, COLOUR_NIGHT);
    screen_draw(&preview->screen, NULL, &preview->frame);
    draw_frame(list, rect_inset(place, -2, -2), 2, COLOUR_DEEP_SEA);
    draw_clip_begin(list, place);
    draw_miniature(list, &preview->frame, preview->origin, preview->scale);
    draw_clip_end(list);
    ARRAY_EACH (widget, &preview->screen.widgets) {
        if (is_in_view(preview, widget)) {
            draw_marks(preview, widget, list);
        }
    }
    if (preview->selected) {
        draw_selection(preview, list);
    }
}

const Widget *preview_pick(const LayoutPreview *preview, Spot spot) {
    const Widget *best = NULL;
    ARRAY_EACH (widget, &preview->screen.widgets) {
        if (is_in_view(preview, widget) && rect_contains(widget->rect, spot) &&
            (!best ||
             widget->rect.width * widget->rect.height <= best->rect.width * best->rect.height)) {
            best = widget;
        }
    }
    return best;
}

bool preview_grip(const LayoutPreview *preview, Spot spot, Grip *grip) {
    for (Anchor place = 0; preview->selected && place <= ANCHOR_BOTTOM_RIGHT; place++) {
        if (place != ANCHOR_CENTRE &&
            rect_contains(rect_inset(handle_at(preview, place), -2, -2), spot)) {
            *grip = (Grip){{place % 3 == 0, place % 3 == 2}, {place / 3 == 0, place / 3 == 2}};
            return true;
        }
    }
    return false;
}

// A rectangle along one axis.
typedef struct {
    float start, length;
} Interval;

static Interval span_of(Rect rect, bool across) {
    return across ? (Interval){rect.x, rect.width} : (Interval){rect.y, rect.height};
}

typedef struct {
    float miss; // How much further the drag must go to reach
    float line; // this.
} Snap;

static void snap_to(Snap *best, Interval moved, Edges edges, Interval other) {
    bool follows[] = {edges.near, edges.near && edges.far, edges.far};
    for (size_t own = 0; own < COUNT_OF(follows); own++) {
        for (size_t half = 0; follows[own] && half <= 2; half++) {
            float line = other.start + other.length * (float)half / 2;
            float miss = line - (moved.start + moved.length * (float)own / 2);
            if (fabsf(miss) < fabsf(best->miss)) {
                *best = (Snap){miss, line};
            }
        }
    }
}

static Interval stretch(Interval span, Edges edges, float by) {
    if (edges.near != edges.far) {
        by = edges.near ? fminf(by, span.length - LENGTH_MIN) : fmaxf(by, LENGTH_MIN - span.length);
    }
    return (Interval){span.start + (edges.near ? by : 0),
                      span.length + by * (float)(edges.far - edges.near)};
}

static Snap find_snap(const LayoutPreview *preview, Interval moved, Edges edges, bool across) {
    const Widget *selected = preview->selected;
    Snap best = {SNAP_REACH / preview->scale, NAN};
    snap_to(&best, moved, edges, span_of(preview_parent(preview, selected), across));
    ARRAY_EACH (widget, &preview->screen.widgets) {
        if (widget->parent == selected->parent && widget->spec.line != selected->spec.line &&
            !widget->hidden) {
            snap_to(&best, moved, edges, span_of(widget->rect, across));
        }
    }
    return best;
}

Rect preview_drag(LayoutPreview *preview, Rect start, Grip grip, Spot by, bool snapping) {
    Interval spans[2];
    float *guides[] = {&preview->guides.x, &preview->guides.y};
    for (size_t axis = 0; axis < COUNT_OF(spans); axis++) {
        bool across = axis == 0;
        Interval span = span_of(start, across);
        Edges edges = across ? grip.across : grip.down;
        float step = across ? by.x : by.y;
        Snap snap = snapping ? find_snap(preview, stretch(span, edges, step), edges, across)
                             : (Snap){0, NAN};
        float grid = snapping ? GRID_STEP : 1;
        *guides[axis] = snap.line;
        spans[axis] =
            stretch(span, edges, isnan(snap.line) ? roundf(step / grid) * grid : step + snap.miss);
    }
    return (Rect){spans[0].start, spans[1].start, spans[0].length, spans[1].length};
}
