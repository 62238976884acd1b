// Where a circle cuts the roads.
#include "common/view/reach.h"

#include "common/base/number.h"

static void add_stretch(Reach *reach, Stretch stretch) {
    Stretch *last = reach->count > 0 ? &reach->items[reach->count - 1] : NULL;
    if (last && last->road == stretch.road && last->to + 1 >= stretch.from) {
        last->to = stretch.to;
    } else {
        ARRAY_PUSH(reach, stretch);
    }
}

void reach_measure(Reach *reach, const Map *map, Point centre, int32_t radius) {
    reach->count = 0;
    for (int32_t road = 0; road < (int32_t)map->roads.count; road++) {
        const Cell *cells = map->roads.items[road].cells.items;
        for (int32_t step = 0; step * CELL < map->roads.items[road].length; step++) {
            Point start = cell_centre(cells[step]);
            Cell heading = {cells[step + 1].x - cells[step].x, cells[step + 1].y - cells[step].y};
            int32_t ahead = (centre.x - start.x) * heading.x + (centre.y - start.y) * heading.y;
            int64_t aside = (centre.x - start.x) * heading.y + (centre.y - start.y) * heading.x;
            int32_t beyond = max32(abs(ahead), (int32_t)llabs(aside)) - radius;
            if (llabs(aside) > radius || beyond > CELL) {
                // A road comes no more than a cell nearer with each step.
                step += max32(0, beyond / CELL - 2);
                continue;
            }
            int32_t half_chord = number_square_root((int64_t)radius * radius - aside * aside);
            int32_t from = max32(0, ahead - half_chord);
            int32_t to = min32(CELL, ahead + half_chord);
            if (from <= to) {
                add_stretch(reach, (Stretch){road, step * CELL + from, step * CELL + to});
            }
        }
    }
}
