// Edits of a map's file that keep its separators and comments. `map` is what the page holds, and
// has a grid; only painting leaves it fit for a further edit.
#pragma once

#include "client/editor/page.h"
#include "common/content/map_text.h"

enum {
    MAP_EDIT_SIDE_MIN = 2 // A row of one cell would not show how its cells are separated.
};

// Paints the cells from one to the other, joined side to side as a road must be.
void map_paint_line(Page *page, const MapText *map, Cell from, Cell to, char digit);
void map_paint_box(Page *page, const MapText *map, Cell corner, Cell opposite, char digit);
// Adds walls, or cuts, at the right and the bottom.
void map_resize(Page *page, const MapText *map, int32_t width, int32_t height);
// An empty value removes the key.
void map_set_key(Page *page, const MapText *map, const char *key, const char *value);
