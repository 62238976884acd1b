// Dressing a map.
#include "client/model/terrain.h"

#include "common/base/number.h"
#include "common/base/random.h"

enum {
    SCENERY_PERCENT = 70,
    TALL_PERCENT = 62,
    SHIFT_MAX = CELL / 7,
};

static Random random_of(Cell cell) {
    return (Random){(uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y};
}

int32_t terrain_ground_variant(Cell cell) {
    Random random = random_of(cell);
    return random_below(&random, GROUND_VARIANTS);
}

static Side side_towards(Cell from, Cell to) {
    if (from.x != to.x) {
        return to.x > from.x ? SIDE_EAST : SIDE_WEST;
    }
    return to.y > from.y ? SIDE_SOUTH : SIDE_NORTH;
}

static Side opposite(Side side) {
    return (Side)(side < SIDE_SOUTH ? side << 2 : side >> 2);
}

// Straight on from the edge if it can be.
static Side entrance_of(const Map *map, Cell cell, Side onward) {
    uint32_t edges = (cell.y == 0 ? SIDE_NORTH : 0U) | (cell.x == map->width - 1 ? SIDE_EAST : 0U) |
                     (cell.y == map->height - 1 ? SIDE_SOUTH : 0U) | (cell.x == 0 ? SIDE_WEST : 0U);
    return edges & opposite(onward) ? opposite(onward) : (Side)(edges & -edges);
}

static void lay_road(Terrain *terrain, const Map *map, const Road *road) {
    const Cell *cells = road->cells.items;
    Side back = entrance_of(map, cells[0], side_towards(cells[0], cells[1]));
    ARRAY_PUSH(&terrain->gates, (Gate){cells[0], opposite(back)});
    Cell step = {(back == SIDE_EAST) - (back == SIDE_WEST),
                 (back == SIDE_SOUTH) - (back == SIDE_NORTH)};
    for (int32_t i = 1; i <= TERRAIN_MARGIN; i++) {
        Cell beyond = {cells[0].x + i * step.x, cells[0].y + i * step.y};
        ARRAY_PUSH(&terrain->roads, (RoadPiece){beyond, (int32_t)(back | opposite(back))});
    }
    for (size_t i = 0; i + 1 < road->cells.count; i++) {
        Side onward = side_towards(cells[i], cells[i + 1]);
        ARRAY_PUSH(&terrain->roads, (RoadPiece){cells[i], (int32_t)(back | onward)});
        back = opposite(onward);
    }
    ARRAY_PUSH(&terrain->roads, (RoadPiece){cells[road->cells.count - 1], (int32_t)back});
}

static bool is_wild(const Terrain *terrain, const Map *map, Cell cell) {
    if (cell.x >= 0 && cell.y >= 0 && cell.x < map->width && cell.y < map->height) {
        return map_tile(map, cell) == TILE_WALL;
    }
    ARRAY_EACH (piece, &terrain->roads) {
        if (piece->cell.x == cell.x && piece->cell.y == cell.y) {
            return false;
        }
    }
    return true;
}

static void plant(Terrain *terrain, const Map *map, Cell cell) {
    Random random = random_of(cell);
    random_next(&random);
    if (!random_chance(&random, SCENERY_PERCENT)) {
        return;
    }
    // A tall piece reaches into the cell to its north, and must hide nothing there.
    bool tall =
        random_chance(&random, TALL_PERCENT) && is_wild(terrain, map, (Cell){cell.x, cell.y - 1});
    Prop prop = {cell_centre(cell), random_below(&random, LOW_SCENERY_VARIANTS)};
    prop.variant += tall ? LOW_SCENERY_VARIANTS : 0;
    prop.foot.x += random_below(&random, 2 * SHIFT_MAX) - SHIFT_MAX;
    prop.foot.y += random_below(&random, 2 * SHIFT_MAX) - SHIFT_MAX + (tall ? CELL / 4 : CELL / 10);
    ARRAY_PUSH(&terrain->props, prop);
}

void terrain_init(Terrain *terrain, const Map *map) {
    *terrain = (Terrain){0};
    ARRAY_EACH (road, &map->roads) {
        lay_road(terrain, map, road);
    }
    Cell least = {map->width, map->height};
    Cell most = {0, 0};
    for (Cell cell = {0, -TERRAIN_MARGIN}; cell.y < map->height + TERRAIN_MARGIN; cell.y++) {
        for (cell.x = -TERRAIN_MARGIN; cell.x < map->width + TERRAIN_MARGIN; cell.x++) {
            if (is_wild(terrain, map, cell)) {
                plant(terrain, map, cell);
            } else if (map_tile(map, cell) == TILE_HOUSE) {
                least = (Cell){min32(least.x, cell.x), min32(least.y, cell.y)};
                most = (Cell){max32(most.x, cell.x), max32(most.y, cell.y)};
            }
        }
    }
    terrain->house = (Point){(least.x + most.x + 1) * CELL / 2, (most.y + 1) * CELL - CELL / 2};
}

void terrain_deinit(Terrain *terrain) {
    ARRAY_FREE(&terrain->roads);
    ARRAY_FREE(&terrain->props);
    ARRAY_FREE(&terrain->gates);
}
