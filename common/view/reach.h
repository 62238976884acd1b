// A circle as the stretches of road that lie within it. Whether an enemy is in range is then a
// comparison of its distance, and how good a site is, a sum.
#pragma once

#include "common/content/content.h"

// Distances along one road, both ends included.
typedef struct {
    int32_t road;
    int32_t from;
    int32_t to;
} Stretch;

// By road, then by distance.
typedef ARRAY(Stretch) Reach;

// Replaces `reach` with exactly the distances whose road_point is within `radius` of `centre`.
void reach_measure(Reach *reach, const Map *map, Point centre, int32_t radius);
