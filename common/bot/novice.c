// The novice plays as a newcomer does: it spends what it has on allies that it likes, puts them
// somewhere near the road, upgrades now and then, and never looks at what is coming.
#include "common/bot/mind.h"

enum {
    SITES_COMPARED = 3,
    SITES_TRIED = 64,
    SITES_TRIED_EACH = 8,
    // It upgrades more readily as its allies multiply.
    UPGRADE_PERCENT_EACH = 4,
    UPGRADE_PERCENT_MAX = 60,
};

// A choice by lot among what is within its budget, or else the cheapest thing to save up for.
typedef struct {
    Mind *mind;
    int32_t budget;
    int32_t tickets;
    Plan plan;
} Lottery;

static void enter(Lottery *lottery, int32_t kind, Cell cell) {
    Plan plan = plan_to_buy(lottery->mind, kind, cell);
    if (plan.price > lottery->budget) {
        lottery->plan = plan.price < lottery->plan.price ? plan : lottery->plan;
        return;
    }
    int32_t tickets = 1 + mind_liking(lottery->mind, kind);
    lottery->tickets += tickets;
    if (random_below(&lottery->mind->random, lottery->tickets) < tickets) {
        lottery->plan = plan;
    }
}

// The better of a couple of sites from which it reaches that road at all.
static Site *pick_site(Mind *mind, const AllyKind *kind, size_t road) {
    const Survey *survey = &mind->survey;
    Site *best = NULL;
    int32_t best_score = 0;
    for (int32_t tried = 0, seen = 0; tried < SITES_TRIED && seen < SITES_COMPARED; tried++) {
        // It looks among ever better sites, for on some maps most are far from any road.
        int32_t choice = max32(1, (int32_t)survey->free.count >> (tried / SITES_TRIED_EACH));
        Site *site = survey->free.items[random_below(&mind->random, choice)];
        Cover cover = survey_cover(survey, site, kind->range_centi);
        seen += cover.roads[road] > 0;
        int32_t score = cover.roads[road] * PERCENT + cover.total;
        if (score > best_score) {
            best = site;
            best_score = score;
        }
    }
    return best;
}

// The team guards the roads in turn.
static Plan plan_hiring(Mind *mind, const View *view, int32_t budget) {
    size_t road = (size_t)view->allies.count % mind->content->map.roads.count;
    Lottery lottery = {mind, budget, 0, NO_PLAN};
    for (size_t i = 0; i < mind->content->allies.count && mind->survey.free.count > 0; i++) {
        const AllyKind *kind = &mind->content->allies.items[i];
        const Site *site = kind->parent == NO_KIND ? pick_site(mind, kind, road) : NULL;
        if (site) {
            enter(&lottery, (int32_t)i, site->cell);
        }
    }
    return lottery.plan;
}

Plan novice_plan(Mind *mind, const View *view) {
    // It will save for as long as a wave, and no longer.
    const Seat *seat = &view->seats[mind->seat];
    int32_t budget = amount_add(seat->gold, seat->earned / max32(1, view->match.wave));
    Lottery upgrades = {mind, budget, 0, NO_PLAN};
    int32_t owned = 0;
    ROWS_EACH (ally, &view->allies) {
        const AllyKind *kind = &mind->content->allies.items[ally->kind];
        owned += ally->owner == mind->seat;
        for (int32_t i = 0; ally->owner == mind->seat && i < kind->upgrade_count; i++) {
            enter(&upgrades, kind->upgrades[i], ally->cell);
        }
    }
    Plan hiring = plan_hiring(mind, view, budget);
    if (hiring.price > budget || upgrades.plan.price > budget) {
        return hiring.price < upgrades.plan.price ? hiring : upgrades.plan;
    }
    int32_t percent = min32(owned * UPGRADE_PERCENT_EACH, UPGRADE_PERCENT_MAX);
    return random_chance(&mind->random, percent) ? upgrades.plan : hiring;
}
