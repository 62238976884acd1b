// Measuring and ranking the building sites.
#include "common/bot/survey.h"

#include "common/view/reach.h"

enum {
    GLANCE_CELLS = 3,
    GLANCE_NOISE = 8,
    CENTI_PER_TENTH = 10,
};

static const int32_t RADII_CENTI[SURVEY_RADII] = {0,   100, 150, 200,  250,
                                                  300, 400, 600, 1200, RANGE_CENTI_MAX};

// Road cells count for more the nearer they are.
static int32_t glance(const Map *map, Cell cell) {
    int32_t appeal = 0;
    for (int32_t dy = -GLANCE_CELLS; dy <= GLANCE_CELLS; dy++) {
        for (int32_t dx = -GLANCE_CELLS; dx <= GLANCE_CELLS; dx++) {
            if (map_tile(map, (Cell){cell.x + dx, cell.y + dy}) == TILE_ROAD) {
                appeal += 24 / (1 + dx * dx + dy * dy);
            }
        }
    }
    return appeal;
}

static int compare_appeal(const void *left, const void *right) {
    const Site *a = *(Site *const *)left;
    const Site *b = *(Site *const *)right;
    return a->appeal != b->appeal ? b->appeal - a->appeal : (a > b) - (a < b);
}

void survey_init(Survey *survey, const Map *map, Random *random) {
    size_t count = map->sites.count;
    *survey = (Survey){map, NEW_ARRAY(Site, count), NEW_ARRAY(Site *, count), {0}};
    for (size_t i = 0; i < count; i++) {
        Cell cell = map->sites.items[i];
        int32_t appeal = glance(map, cell) + random_below(random, GLANCE_NOISE);
        survey->sites[i] = (Site){.cell = cell, .appeal = appeal};
        survey->by_appeal[i] = &survey->sites[i];
    }
    qsort((void *)survey->by_appeal, count, sizeof(Site *), compare_appeal);
}

void survey_deinit(Survey *survey) {
    for (size_t i = 0; i < survey->map->sites.count; i++) {
        free(survey->sites[i].tenths);
    }
    free(survey->sites);
    free((void *)survey->by_appeal);
    ARRAY_FREE(&survey->free);
}

static int compare_place(const void *wanted, const void *site) {
    const Cell *a = wanted;
    const Cell *b = &((const Site *)site)->cell;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

Site *survey_find(const Survey *survey, Cell cell) {
    return bsearch(&cell, survey->sites, survey->map->sites.count, sizeof(Site), compare_place);
}

void survey_list_free(Survey *survey, const View *view) {
    size_t count = survey->map->sites.count;
    for (size_t i = 0; i < count; i++) {
        survey->sites[i].taken = false;
    }
    int32_t ally_count = 0;
    ROWS_EACH (ally, &view->allies) {
        Site *site = survey_find(survey, ally->cell);
        if (site) {
            site->taken = true;
        }
        ally_count++;
    }
    survey->free.count = 0;
    for (size_t i = 0; i < count && ally_count < ALLIES_MAX; i++) {
        if (!survey->by_appeal[i]->taken) {
            ARRAY_PUSH(&survey->free, survey->by_appeal[i]);
        }
    }
}

static uint16_t *measure(const Map *map, Cell cell) {
    uint16_t *tenths = NEW_ARRAY(uint16_t, SURVEY_RADII * map->roads.count);
    Reach reach = {0};
    for (size_t radius = 1; radius < SURVEY_RADII; radius++) {
        reach_measure(&reach, map, cell_centre(cell), length_of_centi(RADII_CENTI[radius]));
        ARRAY_EACH (stretch, &reach) {
            uint16_t *sum = &tenths[radius * map->roads.count + (size_t)stretch->road];
            int32_t length = (stretch->to - stretch->from) / length_of_centi(CENTI_PER_TENTH);
            *sum = (uint16_t)min32(*sum + length, UINT16_MAX);
        }
    }
    ARRAY_FREE(&reach);
    return tenths;
}

Cover survey_cover(const Survey *survey, Site *site, int32_t range_centi) {
    if (!site->tenths) {
        site->tenths = measure(survey->map, site->cell);
    }
    size_t outer = 1;
    while (outer < SURVEY_RADII - 1 && RADII_CENTI[outer] < range_centi) {
        outer++;
    }
    int32_t from = RADII_CENTI[outer - 1];
    int32_t part = min32(PERCENT, (range_centi - from) * PERCENT / (RADII_CENTI[outer] - from));
    size_t road_count = survey->map->roads.count;
    const uint16_t *far = site->tenths + outer * road_count;
    const uint16_t *near = far - road_count;
    Cover cover = {0};
    for (size_t road = 0; road < road_count; road++) {
        int32_t length = (near[road] * (PERCENT - part) + far[road] * part) / CENTI_PER_TENTH;
        cover.roads[road] = length;
        cover.total += length;
        cover.longest = max32(cover.longest, length);
    }
    return cover;
}
