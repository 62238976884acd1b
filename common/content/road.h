// Tracing a road through a bare grid of digits, for the map reader and for editors.
#pragma once

#include "common/content/map.h"

enum {
    DIGIT_WALL = '0',
    DIGIT_SITE = '2',
    DIGIT_HOUSE = '4',
    ROAD_FAULTS_MAX = 16, // For one road.
};

extern const char ROAD_DIGITS[ROADS_MAX + 1];

typedef struct {
    int32_t width;
    int32_t height;
    const char *digits; // '0' to '9', a row after another.
} Grid;

static inline bool grid_contains(Grid grid, Cell cell) {
    return cell.x >= 0 && cell.x < grid.width && cell.y >= 0 && cell.y < grid.height;
}

// Beyond the edge there is only wall.
static inline char grid_digit(Grid grid, Cell cell) {
    if (!grid_contains(grid, cell)) {
        return DIGIT_WALL;
    }
    return grid.digits[cell.y * grid.width + cell.x];
}

typedef enum {
    ROAD_FORKS,
    ROAD_BREAKS,
    ROAD_LOOPS,
    ROAD_MISSES_EDGE,
    ROAD_NEVER_ARRIVES,
    ROAD_STRAYS,
} RoadFaultKind;

typedef struct {
    RoadFaultKind kind;
    char digit;
    Cell cell;
} RoadFault;

typedef ARRAY(RoadFault) RoadFaults;

// Fills an empty `road`, whose cells the caller frees. Fails, leaving it empty, if the grid has no
// such digit or after appending the road's faults.
bool road_trace(Grid grid, char digit, Road *road, RoadFaults *faults);

// A sentence that names the road and the cell, released with free().
char *road_fault_text(RoadFault fault);
