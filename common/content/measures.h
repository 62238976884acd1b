// Time and space as the rules measure them.
#pragma once

#include <stdint.h>

enum {
    TICKS_PER_SECOND = 30,
    MS_PER_SECOND = 1000,
    // A cell's width. With this unit, hundredths of a cell a second are whole units a tick.
    CELL = 100 * TICKS_PER_SECOND,

    ID_BYTES = 32,
    LABEL_BYTES = 64,
    ABOUT_BYTES = 160,
};

typedef struct {
    int32_t x;
    int32_t y;
} Cell;

// In units of 1/CELL from the map's top left corner.
typedef struct {
    int32_t x;
    int32_t y;
} Point;

static inline Point cell_centre(Cell cell) {
    return (Point){cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2};
}

static inline int32_t length_of_centi(int32_t hundredths_of_a_cell) {
    return hundredths_of_a_cell * (CELL / 100);
}

// Rounded up: the first tick by which that much time has passed.
static inline int32_t ticks_of_ms(int64_t ms) {
    return (int32_t)((ms * TICKS_PER_SECOND + MS_PER_SECOND - 1) / MS_PER_SECOND);
}

static inline int64_t point_distance_squared(Point a, Point b) {
    int64_t dx = a.x - b.x;
    int64_t dy = a.y - b.y;
    return dx * dx + dy * dy;
}
