// Adds, copies, removes and places the sections of a layout.
#include "client/editor/layout_edit.h"

#include "client/editor/ini_edit.h"
#include "common/base/number.h"
#include "common/base/text.h"

enum {
    COPY_SHIFT = 16,
    NAME_STEM_MAX = 32, // Leaves room in a heading for the kind and a number.
};

static const struct {
    int width, height;
    const char *key, *value; // What makes it visible.
} STARTERS[WIDGET_KIND_COUNT] = {
    [WIDGET_PANEL] = {320, 200, "skin", "panel"},
    [WIDGET_DIALOG] = {480, 240, NULL, NULL},
    [WIDGET_IMAGE] = {64, 64, "image", "icon/star"},
    [WIDGET_LABEL] = {200, 32, "text", "title.play"},
    [WIDGET_BUTTON] = {200, 52, "text", "title.play"},
    [WIDGET_GAUGE] = {200, 24, NULL, NULL},
    [WIDGET_SLIDER] = {200, 32, NULL, NULL},
    [WIDGET_TOGGLE] = {200, 40, NULL, NULL},
    [WIDGET_CHOICE] = {200, 44, NULL, NULL},
    [WIDGET_FIELD] = {200, 44, NULL, NULL},
    [WIDGET_LIST] = {240, 200, NULL, NULL},
    [WIDGET_AREA] = {240, 200, NULL, NULL},
};

static bool is_within(const Layout *layout, const WidgetSpec *spec, const WidgetSpec *ancestor) {
    while (spec && spec != ancestor) {
        spec = layout_find(layout, spec->parent);
    }
    return spec != NULL;
}

// Writes the first of STEM_2, STEM_3 and so on that the page does not have.
static void find_free_name(const Page *page, const char *stem, char *name) {
    bool taken = true;
    for (int number = 2; taken; number++) {
        Ini ini = {0};
        snprintf(name, LAYOUT_NAME_SIZE, "%.*s_%d", NAME_STEM_MAX, stem, number);
        taken = ini_section(&ini, page, name) != NULL;
        ini_deinit(&ini);
    }
}

static void append_heading(Page *page, WidgetKind kind, const char *name) {
    page_insert(page, page_length(page) + 1, "%s", "");
    page_insert(page, page_length(page) + 1, "[%s %s]", WIDGET_KIND_NAMES[kind], name);
}

static void set_number(Page *page, const char *name, const char *key, int32_t value) {
    ini_set_in(page, name, key, value ? number_format(value, 0).text : "");
}

void layout_add(Page *page, const Layout *layout, WidgetKind kind, const char *parent) {
    LayoutName name;
    TEXT_COPY(name, WIDGET_KIND_NAMES[kind]);
    if (layout_find(layout, name)) {
        find_free_name(page, WIDGET_KIND_NAMES[kind], name);
    }
    append_heading(page, kind, name);
    ini_set_in(page, name, "parent", parent);
    ini_set_in(page, name, "anchor", ANCHOR_NAMES[ANCHOR_CENTRE]);
    set_number(page, name, "width", STARTERS[kind].width);
    set_number(page, name, "height", STARTERS[kind].height);
    if (STARTERS[kind].key) {
        ini_set_in(page, name, STARTERS[kind].key, STARTERS[kind].value);
    }
}

static void copy_section(Page *page, const WidgetSpec *spec, char *name) {
    Ini ini = {0};
    const IniSection *section = ini_section(&ini, page, spec->name);
    find_free_name(page, spec->name, name);
    append_heading(page, spec->kind, name);
    for (int line = spec->line + 1; line <= ini_last_line(section); line++) {
        page_insert(page, page_length(page) + 1, "%s", page_line(page, line));
    }
    ini_deinit(&ini);
    // An action is the widget's name by default, and the copy should do the same thing.
    if (spec->focusable) {
        ini_set_in(page, name, "action", spec->action);
    }
}

void layout_duplicate(Page *page, const Layout *layout, const WidgetSpec *spec) {
    const WidgetSpec *first = layout->widgets.items;
    LayoutName *names = NEW_ARRAY(LayoutName, layout->widgets.count);
    ARRAY_EACH (inner, &layout->widgets) {
        char *name = names[inner - first];
        if (inner == spec) {
            copy_section(page, inner, name);
            set_number(page, name, "x", spec->x + COPY_SHIFT);
            set_number(page, name, "y", spec->y + COPY_SHIFT);
        } else if (is_within(layout, inner, spec)) {
            copy_section(page, inner, name);
            ini_set_in(page, name, "parent", names[layout_find(layout, inner->parent) - first]);
        }
    }
    free(names);
}

static void remove_section(Page *page, const char *name) {
    Ini ini = {0};
    const IniSection *section = ini_section(&ini, page, name);
    int first = section->place.line;
    first -= first > 1 && !*page_line(page, first - 1);
    for (int line = ini_last_line(section); line >= first; line--) {
        page_remove(page, line);
    }
    ini_deinit(&ini);
}

void layout_delete(Page *page, const Layout *layout, const WidgetSpec *spec) {
    ARRAY_EACH (inner, &layout->widgets) {
        if (is_within(layout, inner, spec)) {
            remove_section(page, inner->name);
        }
    }
    if (is_within(layout, layout_find(layout, layout->focus), spec)) {
        // A menu stays one, with its focus on another control.
        const char *heir = "";
        ARRAY_EACH (other, &layout->widgets) {
            heir =
                !*heir && other->focusable && !is_within(layout, other, spec) ? other->name : heir;
        }
        ini_set_in(page, "", "focus", heir);
    }
}

Rect layout_extent(const WidgetSpec *spec, Rect parent) {
    WidgetSpec single = *spec;
    single.repeat = single.columns = 1;
    return layout_place(&single, parent, 0);
}

static int32_t length_like(int32_t old, float length, float parent) {
    int32_t relative = (int32_t)lroundf(length - parent);
    return old <= 0 && relative <= 0 ? relative : max32(1, (int32_t)lroundf(length));
}

void layout_move(Page *page, const WidgetSpec *spec, Anchor anchor, Rect parent, Rect rect) {
    Rect unmoved = rect_align(parent, anchor, (Size){rect.width, rect.height});
    const struct {
        const char *key;
        int32_t old, value;
    } numbers[] = {
        {"x", spec->x, (int32_t)lroundf(rect.x - unmoved.x)},
        {"y", spec->y, (int32_t)lroundf(rect.y - unmoved.y)},
        {"width", spec->width, length_like(spec->width, rect.width, parent.width)},
        {"height", spec->height, length_like(spec->height, rect.height, parent.height)},
    };
    if (anchor != spec->anchor) {
        ini_set_in(page, spec->name, "anchor", ANCHOR_NAMES[anchor]);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].value != numbers[i].old) {
            ini_set_in(page, spec->name, numbers[i].key, number_format(numbers[i].value, 0).text);
        }
    }
}
