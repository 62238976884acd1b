// What a bot knows of the map: which sites are free, and how much road can be reached from each.
// A site is measured when first asked about, so a huge map costs only what is looked at.
#pragma once

#include "common/base/random.h"
#include "common/view/facts.h"

enum {
    SURVEY_RADII = 10,
};

// The road within some range, in hundredths of a cell.
typedef struct {
    int32_t roads[ROADS_MAX];
    int32_t total;
    int32_t longest;
} Cover;

typedef struct {
    Cell cell;
    int32_t appeal;   // How much road a glance finds around it.
    bool taken;       // As of the last survey_list_free.
    uint16_t *tenths; // Of a cell, for each radius and road; NULL until measured.
} Site;

typedef struct {
    const Map *map;
    Site *sites;        // As in the map.
    Site **by_appeal;   // The best first.
    ARRAY(Site *) free; // Likewise.
} Survey;

// `random` settles the order of sites that look alike.
void survey_init(Survey *survey, const Map *map, Random *random);
void survey_deinit(Survey *survey);

// Brings `free` up to date.
void survey_list_free(Survey *survey, const View *view);
// NULL if the cell is no site.
Site *survey_find(const Survey *survey, Cell cell);
// Estimated from the two nearest radii that were measured.
Cover survey_cover(const Survey *survey, Site *site, int32_t range_centi);
