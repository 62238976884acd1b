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

// It starts at its gate, where the enemies appear, however much country is drawn around the map.
static void lay_road(Terrain *terrain, const Road *road) {
    const Cell *cells = road->cells.items;
    ARRAY_PUSH(&terrain->gates, (Gate){cells[0], side_towards(cells[0], cells[1])});
    uint32_t back = 0;
    for (size_t i = 0; i + 1 < road->cells.count; i++) {
        Side onward = side_towards(cells[i], cells[i + 1]);
        ARRAY_PUSH(&terrain->roads, (RoadPiece){cells[i], (int32_t)(back | onward)});
        back = opposite(onward);
    }
    ARRAY_PUSH(&terrain->roads, (RoadPiece){cells[road->cells.count - 1], (int32_t)back});
}

static bool is_wild(const Map *map, Cell cell) {
    return map_tile(map, cell) == TILE_WALL;
}

static void plant(Terrain *terrain, const Map *map, Cell cell) {
    Random random = random_of(cell);
    random_next(&random);
    if (!random_chance(&random, SCENERY_PERCENT)) {
        return;
    }
    // A tall piece reaches into the cell to its north, and must hide nothing there.
    bool tall = random_chance(&random, TALL_PERCENT) && is_wild(map, (Cell){cell.x, cell.y - 1});
    Prop prop = {cell_centre(cell), random_below(&random, LOW_SCENERY_VARIANTS)};
    prop.variant += tall ? LOW_SCENERY_VARIANTS : 0;
    prop.foot.x += random_below(&random, 2 * SHIFT_MAX) - SHIFT_MAX;
    prop.foot.y += random_below(&random, 2 * SHIFT_MAX) - SHIFT_MAX + (tall ? CELL / 4 : CELL / 10);
    ARRAY_PUSH(&terrain->props, prop);
}

void terrain_init(Terrain *terrain, const Map *map) {
    *terrain = (Terrain){0};
    ARRAY_EACH (road, &map->roads) {
        lay_road(terrain, road);
    }
    Cell least = {map->width, map->height};
    Cell most = {0, 0};
    for (Cell cell = {0, -TERRAIN_MARGIN}; cell.y < map->height + TERRAIN_MARGIN; cell.y++) {
        for (cell.x = -TERRAIN_MARGIN; cell.x < map->width + TERRAIN_MARGIN; cell.x++) {
            if (is_wild(map, cell)) {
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
