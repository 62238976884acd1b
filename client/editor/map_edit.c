// Finds a map's cells within their lines.
#include "client/editor/map_edit.h"

#include "client/editor/ini_edit.h"
#include "common/base/number.h"
#include "common/content/reading.h"

// The reader has checked that a row's first digits are its cells.
static size_t offset_of(const char *row, int32_t x) {
    size_t offset = strcspn(row, DIGITS);
    while (x-- > 0) {
        offset += 1 + strcspn(row + offset + 1, DIGITS);
    }
    return offset;
}

static void paint_row(Page *page, int line, int32_t from, int32_t to, char digit) {
    for (int32_t x = from; x <= to; x++) {
        size_t offset = offset_of(page_line(page, line), x);
        page_splice(page, line, offset, offset + 1, (char[]){digit, '\0'});
    }
}

void map_paint_box(Page *page, const MapText *map, Cell corner, Cell opposite, char digit) {
    int32_t left = max32(0, min32(corner.x, opposite.x));
    int32_t right = min32(map->grid.width - 1, max32(corner.x, opposite.x));
    int32_t bottom = min32(map->grid.height - 1, max32(corner.y, opposite.y));
    for (int32_t y = max32(0, min32(corner.y, opposite.y)); y <= bottom; y++) {
        paint_row(page, map->lines[y], left, right, digit);
    }
}

void map_paint_line(Page *page, const MapText *map, Cell from, Cell to, char digit) {
    map_paint_box(page, map, from, from, digit);
    while (from.x != to.x || from.y != to.y) {
        if (abs(to.x - from.x) >= abs(to.y - from.y)) {
            from.x += to.x > from.x ? 1 : -1;
        } else {
            from.y += to.y > from.y ? 1 : -1;
        }
        map_paint_box(page, map, from, from, digit);
    }
}

static void resize_row(Page *page, int line, int32_t old_width, int32_t width) {
    const char *row = page_line(page, line);
    size_t end = offset_of(row, old_width - 1) + 1;
    size_t gap = old_width > 1 ? offset_of(row, old_width - 2) + 1 : end - 1;
    Buffer added = {0};
    for (int32_t x = old_width; x < width; x++) {
        buffer_printf(&added, "%.*s%c", (int)(end - 1 - gap), row + gap, DIGIT_WALL);
    }
    page_splice(page, line, offset_of(row, min32(width, old_width) - 1) + 1, end,
                buffer_text(&added));
    ARRAY_FREE(&added);
}

void map_resize(Page *page, const MapText *map, int32_t width, int32_t height) {
    width = clamp32(width, MAP_EDIT_SIDE_MIN, MAP_SIDE_MAX);
    height = clamp32(height, MAP_EDIT_SIDE_MIN, MAP_SIDE_MAX);
    for (int32_t y = map->grid.height - 1; y >= 0; y--) {
        if (y < height) {
            resize_row(page, map->lines[y], map->grid.width, width);
        } else {
            page_remove(page, map->lines[y]);
        }
    }
    int last = map->lines[map->grid.height - 1];
    for (int32_t y = map->grid.height; y < height; y++, last++) {
        const char *above = page_line(page, last);
        page_insert(page, last + 1, "%.*s", (int)strcspn(above, "#"), above);
        paint_row(page, last + 1, 0, width - 1, DIGIT_WALL);
    }
}

void map_set_key(Page *page, const MapText *map, const char *key, const char *value) {
    IniSection above_grid = {.place.line = map->lines[0] - 1};
    ini_set(page, map->entries.count > 0 ? map->entries.items : &above_grid, key, value);
}
