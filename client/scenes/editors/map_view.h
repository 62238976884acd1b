// A map that is being edited, as the game would show it, with its faults and its heat map.
#pragma once

#include "client/scenes/battlefield/battlefield.h"
#include "common/content/draft.h"

// All zeros to start.
typedef struct {
    Battlefield field;
    int32_t lengths[ROADS_MAX]; // In cells, by ROAD_DIGITS: 0 if it has none, -1 if it has faults.
    RoadFaults faults;
    ARRAY(int32_t) cover; // For each site, the road within `range` of it. Empty without a range.
    int32_t cover_most;
} MapView;

// `range` is in a Point's units, and 0 for no heat map.
void map_view_survey(MapView *view, const Draft *draft, int32_t range);
void map_view_deinit(MapView *view);

void map_view_draw(MapView *view, const Ui *ui, const Draft *draft, Rect area, DrawList *list);

// As the map was last drawn.
Cell map_view_cell(const MapView *view, Spot spot);
Rect map_view_rect(const MapView *view, Cell corner, Cell opposite);
Colour road_colour(size_t road);
