// A screen as its file in data/layouts describes it. docs/client.md lists the keys.
#pragma once

#include "client/ui/actions.h"
#include "client/ui/geometry.h"
#include "common/base/keys.h"

enum {
    LAYOUT_NAME_SIZE = 48,
    LAYOUT_WIDGETS_MAX = 512,
    LAYOUT_REPEAT_MAX = 64,
};

typedef enum {
    WIDGET_PANEL,
    WIDGET_DIALOG,
    WIDGET_IMAGE,
    WIDGET_LABEL,
    WIDGET_BUTTON,
    WIDGET_GAUGE,
    WIDGET_SLIDER,
    WIDGET_TOGGLE,
    WIDGET_CHOICE,
    WIDGET_FIELD,
    WIDGET_LIST,
    WIDGET_AREA,
    WIDGET_KIND_COUNT,
} WidgetKind;

typedef char LayoutName[LAYOUT_NAME_SIZE];

// Plain data that points nowhere, so an editor can copy and compare it.
typedef struct {
    WidgetKind kind;
    int line; // Of its heading.
    LayoutName name;
    LayoutName parent;

    Anchor anchor;
    int32_t x, y;
    int32_t width, height; // Zero or less: the parent's, less this much.
    int32_t repeat, columns, gap;

    LayoutName skin; // Without "skin/".
    LayoutName image;
    LayoutName text, tooltip; // Keys of strings.
    int32_t size;
    int32_t colour; // See colour_named.
    Anchor align;
    bool cover, wrap, outline, secret;

    LayoutName action;
    Action key;
    bool hidden, inert, focusable;
    bool bleed; // It is meant to run off the canvas.
    int32_t least, most, step;
    int32_t row_height;
    int32_t first_column_percent;
} WidgetSpec;

typedef struct {
    LayoutName name;
    LayoutName focus; // The widget that starts with the keyboard. A screen with one is a menu.
    ARRAY(WidgetSpec) widgets; // Each comes after its parent.
} Layout;

// As layouts spell them. Each ends with NULL.
extern const char *const WIDGET_KIND_NAMES[];
extern const char *const ANCHOR_NAMES[];
// The keys of a WidgetSpec.
Keys layout_keys(void);

// Leaves `name` to the caller. Needs layout_deinit even if it fails.
bool layout_read(Layout *layout, Source source, Errors *errors);
void layout_deinit(Layout *layout);
const WidgetSpec *layout_find(const Layout *layout, const char *name);

// Where copy `index` of the widget lies within its parent.
Rect layout_place(const WidgetSpec *spec, Rect parent, int32_t index);
