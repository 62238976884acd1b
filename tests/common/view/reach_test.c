// A reach holds exactly the distances that lie within its circle.
#include "common/view/reach.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"

SUITE(reach);

static int count_stretches(const Reach *reach, int32_t road, int32_t distance) {
    int count = 0;
    ARRAY_EACH (stretch, reach) {
        count += stretch->road == road && stretch->from <= distance && distance <= stretch->to;
    }
    return count;
}

Test(reach, agrees_with_measuring_every_point) {
    Content *content = frozen_content("map = twin");
    const Map *map = &content->map;
    Random random = {1};
    Reach reach = {0};
    for (int trial = 0; trial < 100; trial++) {
        // Half are on the grid, where a circle just touches a road or a corner.
        int32_t grain = trial % 2 ? 1 : CELL / 2;
        Point centre = {.x = random_below(&random, map->width * CELL) / grain * grain};
        centre.y = random_below(&random, map->height * CELL) / grain * grain;
        int32_t radius = random_below(&random, 5 * CELL) / grain * grain;
        reach_measure(&reach, map, centre, radius);
        ARRAY_EACH (road, &map->roads) {
            for (int32_t distance = 0; distance <= road->length; distance++) {
                bool inside = point_distance_squared(centre, road_point(road, distance)) <=
                              (int64_t)radius * radius;
                if (count_stretches(&reach, (int32_t)(road - map->roads.items), distance) !=
                    inside) {
                    cr_assert_fail("trial %d, distance %d", trial, distance);
                }
            }
        }
    }
    ARRAY_FREE(&reach);
    content_release(content);
}
