// How a map is dressed: its tiles, scenery, gates and house. A map is always dressed alike.
#pragma once

#include "common/content/map.h"

enum {
    GROUND_VARIANTS = 4,
    LOW_SCENERY_VARIANTS = 4, // The tall ones follow.
    SCENERY_VARIANTS = 8,
    ROAD_MASKS = 16,
    TERRAIN_MARGIN = 5, // Scenery carries on this far beyond the map.
};

typedef enum {
    SIDE_NORTH = 1,
    SIDE_EAST = 2,
    SIDE_SOUTH = 4,
    SIDE_WEST = 8,
} Side;

typedef struct {
    Cell cell;
    int32_t mask; // The sides that the road leaves by.
} RoadPiece;

typedef struct {
    Point foot;
    int32_t variant; // From 0.
} Prop;

typedef struct {
    Cell cell;
    Side heading;
} Gate;

typedef struct {
    ARRAY(RoadPiece) roads;
    ARRAY(Prop) props; // A row after another.
    ARRAY(Gate) gates;
    Point house; // The middle of its base.
} Terrain;

void terrain_init(Terrain *terrain, const Map *map);
void terrain_deinit(Terrain *terrain);

// From 0; for any cell, on the map or beyond it.
int32_t terrain_ground_variant(Cell cell);
