// The novice plays as a newcomer does: it spends what it has on allies that it likes, puts them
// somewhere near the road, upgrades now and then, and never looks at what is coming.
#include "common/bot/mind.h"

enum {
    SITES_COMPARED = 2,
    SITES_TRIED = 32,
    // It upgrades more readily as its allies multiply.
    UPGRADE_PERCENT_EACH = 4,
    UPGRADE_PERCENT_MAX = 60,
};

// A choice by lot among what it can afford, or else the cheapest thing to save up for.
typedef struct {
    Mind *mind;
    int32_t gold;
    int32_t tickets;
    Plan plan;
} Lottery;

static void enter(Lottery *lottery, int32_t kind, Cell cell) {
    Plan plan = plan_to_buy(lottery->mind, kind, cell);
    if (plan.price > lottery->gold) {
        lottery->plan = plan.price < lottery->plan.price ? plan : lottery->plan;
        return;
    }
    int32_t tickets = 1 + mind_liking(lottery->mind, kind);
    lottery->tickets += tickets;
    if (random_below(&lottery->mind->random, lottery->tickets) < tickets) {
        lottery->plan = plan;
    }
}

// The better of a couple of sites from which it reaches the road at all.
static Site *pick_site(Mind *mind, const AllyKind *kind) {
    const Survey *survey = &mind->survey;
    Site *best = NULL;
    int32_t best_cover = 0;
    for (int32_t tried = 0, seen = 0; tried < SITES_TRIED && seen < SITES_COMPARED; tried++) {
        // It looks ever nearer to the road, for on some maps most sites are far from it.
        int32_t choice = max32(1, (int32_t)survey->free.count >> (tried / SITES_COMPARED));
        Site *site = survey->free.items[random_below(&mind->random, choice)];
        int32_t cover = survey_cover(survey, site, kind->range_centi).total;
        seen += cover > 0;
        if (cover > best_cover) {
            best = site;
            best_cover = cover;
        }
    }
    return best;
}

static Plan plan_hiring(Mind *mind, int32_t gold) {
    Lottery lottery = {mind, gold, 0, NO_PLAN};
    for (size_t i = 0; i < mind->content->allies.count && mind->survey.free.count > 0; i++) {
        const AllyKind *kind = &mind->content->allies.items[i];
        const Site *site = kind->parent == NO_KIND ? pick_site(mind, kind) : NULL;
        if (site) {
            enter(&lottery, (int32_t)i, site->cell);
        }
    }
    return lottery.plan;
}

Plan novice_plan(Mind *mind, const View *view) {
    int32_t gold = view->seats[mind->seat].gold;
    Lottery upgrades = {mind, gold, 0, NO_PLAN};
    int32_t owned = 0;
    ROWS_EACH (ally, &view->allies) {
        const AllyKind *kind = &mind->content->allies.items[ally->kind];
        owned += ally->owner == mind->seat;
        for (int32_t i = 0; ally->owner == mind->seat && i < kind->upgrade_count; i++) {
            enter(&upgrades, kind->upgrades[i], ally->cell);
        }
    }
    Plan hiring = plan_hiring(mind, gold);
    if (hiring.price > gold || upgrades.plan.price > gold) {
        return hiring.price < upgrades.plan.price ? hiring : upgrades.plan;
    }
    int32_t percent = min32(owned * UPGRADE_PERCENT_EACH, UPGRADE_PERCENT_MAX);
    return random_chance(&mind->random, percent) ? upgrades.plan : hiring;
}
