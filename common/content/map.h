// A map: its grid, the roads traced through it, and the `key = value` lines of its file.
#pragma once

#include <stdbool.h>

#include "common/base/array.h"
#include "common/content/measures.h"

enum {
    MAP_SIDE_MAX = 128,
    ROADS_MAX = 7,
};

typedef enum {
    TILE_WALL,
    TILE_ROAD,
    TILE_SITE,
    TILE_HOUSE,
} Tile;

typedef struct {
    // From the map's edge, and then the house cell that it leads to: one more than its length.
    ARRAY(Cell) cells;
    // Distance 0 is the centre of its first cell, and this is the centre of that house cell.
    int32_t length;
} Road;

typedef struct {
    int32_t kind;
    Cell cell;
} StartingAlly;

typedef struct {
    char name[LABEL_BYTES];     // name
    char about[ABOUT_BYTES];    // about
    char theme[ID_BYTES];       // theme: drawn with ground/THEME/1
    int32_t health_percent;     // health, 1 to 10000 (100): of every enemy on this map
    ARRAY(StartingAlly) allies; // ally = ID X Y, once for each, on distinct sites

    int32_t width;
    int32_t height;
    ARRAY(Tile) tiles; // A row after another.
    ARRAY(Cell) sites; // In reading order.
    ARRAY(Road) roads; // In the order of their digits; at least one.
} Map;

// Beyond the edge there is only wall.
static inline Tile map_tile(const Map *map, Cell cell) {
    bool inside = cell.x >= 0 && cell.x < map->width && cell.y >= 0 && cell.y < map->height;
    return inside ? map->tiles.items[cell.y * map->width + cell.x] : TILE_WALL;
}

// `distance` is from 0 to the road's length.
static inline Point road_point(const Road *road, int32_t distance) {
    const Cell *from = &road->cells.items[distance / CELL];
    int32_t part = distance % CELL;
    Point point = cell_centre(*from);
    if (part > 0) {
        point.x += (from[1].x - from->x) * part;
        point.y += (from[1].y - from->y) * part;
    }
    return point;
}
