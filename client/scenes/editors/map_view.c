// Draws over the battlefield what only an editor shows.
#include "client/scenes/editors/map_view.h"

#include "client/editor/map_edit.h"
#include "common/base/number.h"
#include "common/view/reach.h"

static const float LETTERED_CELL_MIN = 18;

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
static void draw_road_cell(const MapView *view, Grid grid, Cell cell, size_t road, DrawList *list) {
    Rect box = map_view_rect(view, cell, cell);
    if (view->lengths[road] < 0) {
        draw_fill(list, rect_inset(box, 1, 1), colour_faded(COLOUR_WOOD, 0.85F));
    }
    float thickness = fmaxf(2, box.width / 10);
    Rect dot = rect_align(box, ANCHOR_CENTRE, (Size){thickness, thickness});
    draw_fill(list, dot, road_colour(road));
    if (grid_digit(grid, (Cell){cell.x - 1, cell.y}) == ROAD_DIGITS[road]) {
        draw_fill(list, (Rect){dot.x - box.width, dot.y, box.width, thickness}, road_colour(road));
    }
    if (grid_digit(grid, (Cell){cell.x, cell.y - 1}) == ROAD_DIGITS[road]) {
        draw_fill(list, (Rect){dot.x, dot.y - box.width, thickness, box.width}, road_colour(road));
    }
}

static void draw_cells(const MapView *view, Grid grid, DrawList *list) {
    for (Cell cell = {0, 0}; cell.y < grid.height; cell.y++) {
        for (cell.x = 0; cell.x < grid.width; cell.x++) {
            const char *road = strchr(ROAD_DIGITS, grid_digit(grid, cell));
            if (road) {
                draw_road_cell(view, grid, cell, (size_t)(road - ROAD_DIGITS), list);
            } else if (grid_digit(grid, cell) == DIGIT_HOUSE) {
                draw_fill(list, rect_inset(map_view_rect(view, cell, cell), 1, 1),
                          colour_faded(COLOUR_VIOLET, 0.6F));
            }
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
        draw_fill(list, beyond[i], colour_faded(COLOUR_NIGHT, 0.78F));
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
    battlefield_fit(field, ui, draft->content, rect_inset(area, 10, 10), list);
    field->area = area;
    battlefield_draw_ground(field, list);
    draw_grid(view, grid, list);
    draw_cells(view, grid, list);
    if (strchr(grid.digits, DIGIT_HOUSE)) {
        battlefield_draw_house(field, 0, list);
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
