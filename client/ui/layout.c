// Reads layout files, and works out where their widgets lie.
#include "client/ui/layout.h"

#include "client/ui/typeset.h"
#include "common/base/number.h"
#include "common/base/text.h"

enum {
    LENGTH_MAX = 4096,
    VALUE_MAX = 1000000,
};

const char *const WIDGET_KIND_NAMES[] = {"panel", "dialog", "image",  "label",  "button",
                                         "gauge", "slider", "toggle", "choice", "field",
                                         "list",  "area",   NULL};

const char *const ANCHOR_NAMES[] = {"top_left",     "top",   "top_right",   "left",
                                    "centre",       "right", "bottom_left", "bottom",
                                    "bottom_right", NULL};

static const Key SCREEN_KEYS[] = {
    {KEY_TEXT(Layout, "focus", focus)},
};

static const Key WIDGET_KEYS[] = {
    {KEY_TEXT(WidgetSpec, "parent", parent)},
    {KEY_CHOICE(WidgetSpec, "anchor", anchor, ANCHOR_NAMES)},
    {KEY_NUMBER(WidgetSpec, "x", x, -LENGTH_MAX, LENGTH_MAX)},
    {KEY_NUMBER(WidgetSpec, "y", y, -LENGTH_MAX, LENGTH_MAX)},
    {KEY_NUMBER(WidgetSpec, "width", width, -LENGTH_MAX, LENGTH_MAX)},
    {KEY_NUMBER(WidgetSpec, "height", height, -LENGTH_MAX, LENGTH_MAX)},
    {KEY_NUMBER(WidgetSpec, "repeat", repeat, 1, LAYOUT_REPEAT_MAX)},
    {KEY_NUMBER(WidgetSpec, "columns", columns, 1, LAYOUT_REPEAT_MAX)},
    {KEY_NUMBER(WidgetSpec, "gap", gap, 0, LENGTH_MAX)},
    {KEY_FLAG(WidgetSpec, "bleed", bleed)},
    {KEY_TEXT(WidgetSpec, "skin", skin)},
    {KEY_TEXT(WidgetSpec, "image", image)},
    {KEY_FLAG(WidgetSpec, "cover", cover)},
    {KEY_TEXT(WidgetSpec, "text", text)},
    {KEY_TEXT(WidgetSpec, "tooltip", tooltip)},
    {KEY_NUMBER(WidgetSpec, "size", size, 6, 200)},
    {KEY_CHOICE(WidgetSpec, "colour", colour, COLOUR_NAMES)},
    {KEY_CHOICE(WidgetSpec, "align", align, ANCHOR_NAMES)},
    {KEY_FLAG(WidgetSpec, "wrap", wrap)},
    {KEY_FLAG(WidgetSpec, "outline", outline)},
    {KEY_FLAG(WidgetSpec, "secret", secret)},
    {KEY_TEXT(WidgetSpec, "action", action)},
    {KEY_CHOICE(WidgetSpec, "key", key, ACTION_NAMES)},
    {KEY_FLAG(WidgetSpec, "hidden", hidden)},
    {KEY_FLAG(WidgetSpec, "inert", inert)},
    {KEY_FLAG(WidgetSpec, "focusable", focusable)},
    {KEY_NUMBER(WidgetSpec, "least", least, -VALUE_MAX, VALUE_MAX)},
    {KEY_NUMBER(WidgetSpec, "most", most, -VALUE_MAX, VALUE_MAX)},
    {KEY_NUMBER(WidgetSpec, "step", step, 1, VALUE_MAX)},
    {KEY_NUMBER(WidgetSpec, "row_height", row_height, 8, LENGTH_MAX)},
    {KEY_NUMBER(WidgetSpec, "first_column", first_column_percent, 1, PERCENT)},
};

#define PLAIN .repeat = 1, .columns = 1, .size = TEXT_SIZE_DEFAULT, .most = PERCENT, .step = 1
#define CONTROL PLAIN, .focusable = true

static const WidgetSpec DEFAULTS[WIDGET_KIND_COUNT] = {
    [WIDGET_PANEL] = {PLAIN},
    [WIDGET_DIALOG] = {PLAIN, .skin = "panel", .anchor = ANCHOR_CENTRE, .hidden = true},
    [WIDGET_IMAGE] = {PLAIN},
    [WIDGET_LABEL] = {PLAIN, .align = ANCHOR_LEFT},
    [WIDGET_BUTTON] = {CONTROL, .skin = "button", .align = ANCHOR_CENTRE, .outline = true},
    [WIDGET_GAUGE] = {PLAIN, .align = ANCHOR_CENTRE, .outline = true},
    [WIDGET_SLIDER] = {CONTROL},
    [WIDGET_TOGGLE] = {CONTROL, .align = ANCHOR_LEFT},
    [WIDGET_CHOICE] = {CONTROL, .skin = "inset", .align = ANCHOR_CENTRE},
    [WIDGET_FIELD] = {CONTROL, .skin = "field", .align = ANCHOR_LEFT},
    [WIDGET_LIST] = {CONTROL, .skin = "inset", .align = ANCHOR_LEFT, .row_height = 34,
                     .first_column_percent = 50},
    [WIDGET_AREA] = {PLAIN},
};

Keys layout_keys(void) {
    return KEYS_OF(WIDGET_KEYS);
}

const WidgetSpec *layout_find(const Layout *layout, const char *name) {
    ARRAY_EACH (spec, &layout->widgets) {
        if (text_equal(spec->name, name)) {
            return spec;
        }
    }
    return NULL;
}

static bool check_widget(const Layout *layout, const WidgetSpec *spec, Place place,
                         Errors *errors) {
    const WidgetSpec *twin = layout_find(layout, spec->name);
    const WidgetSpec *above = layout_find(layout, spec->parent);
    if (twin) {
        return errors_add(errors, place, "'%s' is already on line %d", spec->name, twin->line);
    }
    if (*spec->parent && !above) {
        return errors_add(errors, place, "parent: there is no '%s' above this", spec->parent);
    }
    for (; above && spec->repeat > 1; above = layout_find(layout, above->parent)) {
        if (above->repeat > 1) {
            return errors_add(errors, place, "repeat: '%s' around it repeats too", above->name);
        }
    }
    if (spec->least >= spec->most) {
        return errors_add(errors, place, "'least' must be below 'most'");
    }
    return layout->widgets.count < LAYOUT_WIDGETS_MAX ||
           errors_add(errors, place, "a layout holds at most %d widgets", LAYOUT_WIDGETS_MAX);
}

static void read_widget(Layout *layout, const IniSection *section, Errors *errors) {
    static const Key kind = {KEY_CHOICE(WidgetSpec, "heading", kind, WIDGET_KIND_NAMES)};
    WidgetSpec heading = {0};
    if (!key_read(&kind, section->kind, section->place, &heading, errors)) {
        return;
    }
    if (!*section->name) {
        errors_add(errors, section->place, "this needs a name, as in [%s play]", section->kind);
        return;
    }
    WidgetSpec spec = DEFAULTS[heading.kind];
    spec.kind = heading.kind;
    spec.line = section->place.line;
    TEXT_COPY(spec.name, section->name);
    TEXT_COPY(spec.action, section->name);
    keys_read(KEYS_OF(WIDGET_KEYS), section, &spec, errors);
    char *ids[] = {spec.parent, spec.skin, spec.image, spec.text, spec.tooltip, spec.action};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        text_to_id(ids[i]);
    }
    if (check_widget(layout, &spec, section->place, errors)) {
        ARRAY_PUSH(&layout->widgets, spec);
    }
}

bool layout_read(Layout *layout, Source source, Errors *errors) {
    size_t errors_before = errors->count;
    Place screen = {source.name, 0};
    Ini ini = {0};
    ini_read(&ini, source, errors);
    ARRAY_EACH (section, &ini) {
        if (text_equal(section->kind, "screen")) {
            screen = section->place;
            keys_read(KEYS_OF(SCREEN_KEYS), section, layout, errors);
        } else {
            read_widget(layout, section, errors);
        }
    }
    ini_deinit(&ini);
    text_to_id(layout->focus);
    if (*layout->focus && !layout_find(layout, layout->focus)) {
        errors_add(errors, screen, "focus: there is no widget '%s'", layout->focus);
    }
    return errors->count == errors_before;
}

void layout_deinit(Layout *layout) {
    ARRAY_FREE(&layout->widgets);
}

static float length_within(int32_t length, float parent) {
    return length > 0 ? (float)length : fmaxf(0, parent + (float)length);
}

Rect layout_place(const WidgetSpec *spec, Rect parent, int32_t index) {
    Size size = {length_within(spec->width, parent.width),
                 length_within(spec->height, parent.height)};
    Rect grid = rect_align(parent, spec->anchor, size);
    int32_t rows = (spec->repeat + spec->columns - 1) / spec->columns;
    int32_t column = index % spec->columns;
    int32_t row = index / spec->columns;
    float gap = (float)spec->gap;
    Size pitch = {(size.width + gap) / (float)spec->columns, (size.height + gap) / (float)rows};
    return (Rect){grid.x + (float)spec->x + pitch.width * (float)column,
                  grid.y + (float)spec->y + pitch.height * (float)row, pitch.width - gap,
                  pitch.height - gap};
}
