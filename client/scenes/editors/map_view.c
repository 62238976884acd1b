// Draws over the battlefield what only an editor shows.
#include "client/scenes/editors/map_view.h"

#include "common/base/number.h"
#include "common/view/reach.h"

static const float LETTERED_CELL_MIN = 18;
static const float MARGIN = 10;

Colour road_colour(size_t road) {
    static const Colour COLOURS[ROADS_MAX] = {COLOUR_GOLD, COLOUR_FROST, 0xff9d8affU, 0xcfaeffffU,
                                              0xb6f08affU, COLOUR_WHITE, 0xffa9e0ffU};
    return COLOURS[road];
}

static void measure_cover(MapView *view, const Map *map, int32_t range) {
    Reach reach = {0};
    ARRAY_EACH (site, &map->sites) {
        int32_t cover = 0;
        reach_measure(&reach, map, cell_centre(*site), range);
        ARRAY_EACH (stretch, &reach) {
            cover += stretch->to - stretch->from;
        }
        ARRAY_PUSH(&view->cover, cover);
        view->cover_most = max32(view->cover_most, cover);
    }
    ARRAY_FREE(&reach);
}

void map_view_survey(MapView *view, const Draft *draft, int32_t range) {
    view->faults.count = view->cover.count = 0;
    view->cover_most = 1;
    for (size_t i = 0; i < ROADS_MAX; i++) {
        Road road = {0};
        size_t faults_before = view->faults.count;
        bool traced = draft->map.grid.height > 0 &&
                      road_trace(draft->map.grid, ROAD_DIGITS[i], &road, &view->faults);
        view->lengths[i] =
            traced ? (int32_t)road.cells.count - 1 : -(view->faults.count > faults_before);
        ARRAY_FREE(&road.cells);
    }
    if (range > 0) {
        measure_cover(view, &draft->content->map, range);
    }
}

void map_view_deinit(MapView *view) {
    battlefield_deinit(&view->field);
    ARRAY_FREE(&view->faults);
    ARRAY_FREE(&view->cover);
}

Cell map_view_cell(const MapView *view, Spot spot) {
    float side = fmaxf(view->field.cell, 0.1F);
    return (Cell){(int32_t)floorf((spot.x - view->field.origin.x) / side),
                  (int32_t)floorf((spot.y - view->field.origin.y) / side)};
}

Rect map_view_rect(const MapView *view, Cell corner, Cell opposite) {
    Rect cells = {(float)min32(corner.x, opposite.x), (float)min32(corner.y, opposite.y),
                  (float)abs(corner.x - opposite.x) + 1, (float)abs(corner.y - opposite.y) + 1};
    return rect_scaled(cells, view->field.origin, view->field.cell);
}

static void draw_number(const MapView *view, int64_t number, Rect box, Colour colour,
                        DrawList *list) {
    if (view->field.cell >= LETTERED_CELL_MIN) {
        TextStyle style = {view->field.cell * 0.42F, colour, ANCHOR_CENTRE, .outline = true};
        draw_text(list, view->field.ui, number_format(number, 0).text, box, style);
    }
}

// A line in the road's colour shows which cells belong together, even where it could not be traced.
static void draw_thread(const MapView *view, Grid grid, Cell cell, float thickness, Colour colour,
                        DrawList *list) {
    char digit = grid_digit(grid, cell);
    float side = view->field.cell;
    Rect dot =
        rect_align(map_view_rect(view, cell, cell), ANCHOR_CENTRE, (Size){thickness, thickness});
    float left = grid_digit(grid, (Cell){cell.x - 1, cell.y}) == digit ? side : 0;
    float up = grid_digit(grid, (Cell){cell.x, cell.y - 1}) == digit ? side : 0;
    draw_fill(list, (Rect){dot.x - left, dot.y, left + thickness, thickness}, colour);
    draw_fill(list, (Rect){dot.x, dot.y - up, thickness, up + thickness}, colour);
}

typedef enum {
    COAT_GROUND,
    COAT_OUTLINE,
    COAT_THREAD,
    COAT_COUNT,
} Coat;

static void draw_cell(const MapView *view, Grid grid, Cell cell, Coat coat, DrawList *list) {
    const char *digit = strchr(ROAD_DIGITS, grid_digit(grid, cell));
    size_t road = digit ? (size_t)(digit - ROAD_DIGITS) : 0;
    Rect box = rect_inset(map_view_rect(view, cell, cell), 1, 1);
    float thickness = fmaxf(2, view->field.cell / 12);
    if (digit && coat != COAT_GROUND) {
        draw_thread(view, grid, cell, thickness + (coat == COAT_OUTLINE ? 3.0F : 0),
                    coat == COAT_OUTLINE ? COLOUR_WOOD : road_colour(road), list);
    } else if (digit && view->lengths[road] < 0) {
        draw_fill(list, box, colour_faded(COLOUR_WOOD, 0.7F));
    } else if (coat == COAT_GROUND && grid_digit(grid, cell) == DIGIT_HOUSE) {
        draw_fill(list, box, colour_faded(COLOUR_VIOLET, 0.6F));
    }
}

static void draw_cells(const MapView *view, Grid grid, DrawList *list) {
    for (Coat coat = 0; coat < COAT_COUNT; coat++) {
        for (int32_t i = 0; i < grid.width * grid.height; i++) {
            draw_cell(view, grid, (Cell){i % grid.width, i / grid.width}, coat, list);
        }
    }
}

static void draw_grid(const MapView *view, Grid grid, DrawList *list) {
    Rect area = view->field.area;
    Rect map = map_view_rect(view, (Cell){0, 0}, (Cell){grid.width - 1, grid.height - 1});
    Colour line = colour_faded(COLOUR_INK, 0.2F);
    for (int32_t x = 1; x < grid.width; x++) {
        draw_fill(list, (Rect){map.x + (float)x * view->field.cell, map.y, 1, map.height}, line);
    }
    for (int32_t y = 1; y < grid.height; y++) {
        draw_fill(list, (Rect){map.x, map.y + (float)y * view->field.cell, map.width, 1}, line);
    }
    float right = map.x + map.width;
    Rect beyond[] = {{area.x, area.y, area.width, map.y - area.y},
                     {area.x, map.y + map.height, area.width, area.height},
                     {area.x, map.y, map.x - area.x, map.height},
                     {right, map.y, area.width, map.height}};
    for (size_t i = 0; i < COUNT_OF(beyond); i++) {
        draw_fill(list, rect_overlap(beyond[i], area), colour_faded(COLOUR_NIGHT, 0.78F));
    }
    draw_frame(list, rect_inset(map, -2, -2), 2, COLOUR_PARCHMENT);
}

static void draw_heat(const MapView *view, const Map *map, DrawList *list) {
    // They grow lighter too, so that they can be told apart without their hues.
    static const Colour HEAT[] = {0x2c2a6bffU, 0x7a2f8fffU, 0xc8437affU, 0xf58444ffU, 0xffd84dffU};
    for (size_t i = 0; i < view->cover.count; i++) {
        int32_t cover = view->cover.items[i];
        size_t step = (size_t)cover * COUNT_OF(HEAT) / ((size_t)view->cover_most + 1);
        Rect box = map_view_rect(view, map->sites.items[i], map->sites.items[i]);
        draw_fill(list, rect_inset(box, 1, 1), colour_faded(HEAT[step], 0.9F));
        draw_number(view, (cover + CELL / 2) / CELL, box, COLOUR_WHITE, list);
    }
}

void map_view_draw(MapView *view, const Ui *ui, const Draft *draft, Rect area, DrawList *list) {
    Grid grid = draft->map.grid;
    const Map *map = &draft->content->map;
    Battlefield *field = &view->field;
    battlefield_fit(field, ui, draft->content, rect_inset(area, MARGIN, MARGIN), list);
    field->area = area;
    battlefield_draw_ground(field, list);
    draw_grid(view, grid, list);
    draw_cells(view, grid, list);
    if (strchr(grid.digits, DIGIT_HOUSE)) {
        battlefield_draw_house(field, list);
    }
    ARRAY_EACH (ally, &map->allies) {
        draw_sprite(list, field->wardrobe.allies[ally->kind].idle,
                    battlefield_foot(field, cell_centre(ally->cell)), (Pose){0});
    }
    draw_heat(view, map, list);
    ARRAY_EACH (fault, &view->faults) {
        draw_frame(list, map_view_rect(view, fault->cell, fault->cell), 3, COLOUR_RED);
        draw_sprite(list, ui_sprite(ui, "marker/invalid"),
                    battlefield_spot(field, cell_centre(fault->cell)), (Pose){0});
    }
}
