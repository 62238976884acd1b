// The expert buys whatever adds most to the defence for its price, counting what it can grow into.
#include "common/bot/defence.h"
#include "common/bot/mind.h"

enum {
    // The best free sites, which are all that it considers.
    SITES_CONSIDERED = 24,
    // How far its likings sway it, so that each seed plays a style of its own.
    LIKING_PERCENT = 36,
    // It saves up for the best purchase unless one that it can afford is this good.
    GOOD_ENOUGH_PERCENT = 80,
    // Its estimates are hopeful, so it feels safe only with this margin.
    SAFE_PERCENT = 125,
    // Loot is worth nothing once there is no time left to spend it.
    LOOT_WAVES = 20,
    SCORE_SCALE = 1024,
};

typedef struct {
    Plan plan;
    int64_t score;
} ScoredPlan;

typedef struct {
    Mind *mind;
    Defence defence;
    int32_t gold;
    int32_t waves_left;
    int32_t rent; // What taking up a site costs, as sites grow scarce.
    ScoredPlan best;
    ScoredPlan affordable;
} Shopping;

static const AllyKind *kind_of(const Shopping *shopping, int32_t kind) {
    return &shopping->mind->content->allies.items[kind];
}

static int64_t worth_of(Shopping *shopping, int32_t kind, Site *site) {
    int32_t loot = kind_of(shopping, kind)->loot_percent * min32(shopping->waves_left, LOOT_WAVES) /
                   LOOT_WAVES;
    return defence_worth(&shopping->defence, kind, site) * (PERCENT + loot) / PERCENT;
}

// The best return on going from what is worth `base` to `kind`, or on to any of its upgrades.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than UPGRADE_LEVELS_MAX.
static int64_t best_return(Shopping *shopping, int32_t index, Site *site, int64_t base,
                           int64_t spent) {
    const AllyKind *kind = kind_of(shopping, index);
    spent += kind->cost;
    int32_t liking = PERCENT + mind_liking(shopping->mind, index) * LIKING_PERCENT / PERCENT;
    int64_t best = (worth_of(shopping, index, site) - base) * SCORE_SCALE / (spent + 1) * liking;
    for (int32_t i = 0; i < kind->upgrade_count; i++) {
        int64_t later = best_return(shopping, kind->upgrades[i], site, base, spent);
        // A gain that takes further purchases is only half believed.
        best = later > best ? best + (later - best) / 2 : best;
    }
    return best;
}

static void consider(Shopping *shopping, int32_t kind, Site *site, int64_t base, int32_t rent) {
    ScoredPlan option = {plan_to_buy(shopping->mind, kind, site->cell),
                         best_return(shopping, kind, site, base, rent)};
    if (option.score > shopping->best.score) {
        shopping->best = option;
    }
    if (option.plan.price <= shopping->gold && option.score > shopping->affordable.score) {
        shopping->affordable = option;
    }
}

static void consider_hiring(Shopping *shopping, int32_t kind) {
    const Survey *survey = &shopping->mind->survey;
    Site *best = NULL;
    int64_t best_worth = -1;
    for (size_t i = 0; i < survey->free.count && i < SITES_CONSIDERED; i++) {
        int64_t worth = defence_worth(&shopping->defence, kind, survey->free.items[i]);
        // One that does as well anywhere leaves the better sites to others.
        if (worth >= best_worth) {
            best = survey->free.items[i];
            best_worth = worth;
        }
    }
    if (best) {
        consider(shopping, kind, best, 0, shopping->rent);
    }
}

static void consider_upgrading(Shopping *shopping, const Guard *guard) {
    const AllyKind *kind = kind_of(shopping, guard->kind);
    if (guard->owner != shopping->mind->seat || kind->upgrade_count == 0) {
        return;
    }
    int64_t base = worth_of(shopping, guard->kind, guard->site);
    for (int32_t i = 0; i < kind->upgrade_count; i++) {
        consider(shopping, kind->upgrades[i], guard->site, base, 0);
    }
}

static int32_t rent_of(const Shopping *shopping) {
    const Defence *defence = &shopping->defence;
    int64_t invested = 0;
    for (int32_t i = 0; i < defence->guard_count; i++) {
        invested += kind_of(shopping, defence->guards[i].kind)->total_cost;
    }
    return clamp32(invested / (int64_t)(defence->survey->map->sites.count + 1), 0, INT32_MAX);
}

Plan expert_plan(Mind *mind, const View *view) {
    const Content *content = mind->content;
    bool between_waves = view->match.phase == PHASE_BUILD;
    int32_t wave = max32(1, view->match.wave + between_waves);
    Threats threats;
    threats_read(&threats, view, content, wave);

    Shopping shopping; // Not zeroed: most of it is room that a usual match never touches.
    shopping.mind = mind;
    shopping.gold = view->seats[mind->seat].gold;
    shopping.waves_left = view_last_wave(view, content) - wave;
    shopping.best = shopping.affordable = (ScoredPlan){NO_PLAN, 0};
    defence_weigh(&shopping.defence, view, content, &mind->survey, &threats, &mind->random);
    shopping.rent = rent_of(&shopping);
    for (int32_t kind = 0; kind < (int32_t)content->allies.count; kind++) {
        if (content->allies.items[kind].parent == NO_KIND) {
            consider_hiring(&shopping, kind);
        }
    }
    for (int32_t i = 0; i < shopping.defence.guard_count; i++) {
        consider_upgrading(&shopping, &shopping.defence.guards[i]);
    }

    // The thinner the defence, the less it can wait for something better.
    int32_t margin = shopping.waves_left > 0 ? shopping.defence.margin_percent : 0;
    int32_t percent = GOOD_ENOUGH_PERCENT * min32(margin, SAFE_PERCENT) / SAFE_PERCENT;
    int64_t enough = shopping.best.score / PERCENT * percent;
    return shopping.affordable.score > enough ? shopping.affordable.plan : shopping.best.plan;
}
