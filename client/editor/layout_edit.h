// Edits of a layout file's widgets. `layout` is what the page holds before the edit.
#pragma once

#include "client/editor/page.h"
#include "client/ui/layout.h"

// Each of these two puts the new widget last, so that it has the index that is now their count.
void layout_add(Page *page, const Layout *layout, WidgetKind kind, const char *parent);
// With all that is in it.
void layout_duplicate(Page *page, const Layout *layout, const WidgetSpec *spec);
void layout_delete(Page *page, const Layout *layout, const WidgetSpec *spec);

// Sets the keys that put the widget, or the grid of its copies, on `rect` with that anchor. A
// length that follows the parent's keeps doing so where it can.
void layout_move(Page *page, const WidgetSpec *spec, Anchor anchor, Rect parent, Rect rect);
// The rectangle around all the widget's copies.
Rect layout_extent(const WidgetSpec *spec, Rect parent);
