// Weighing a defence.
#include "common/bot/defence.h"

enum {
    NEED_MAX = 1 << 12,
    // Slowing and weakening help those who shoot at the same stretch of road.
    AFFLICTION_REACH_CENTI = 300,
};

static int32_t mean_over_threats(const Threats *threats, const AllyKind *kind, Help help) {
    int32_t sum = 0;
    for (const Threat *threat = threats->items; threat < threats->items + threats->count;
         threat++) {
        int32_t slow =
            amount_percent(kind->slow_percent, PERCENT - threat->kind->slow_resist_percent);
        int32_t strength = help == HELP_SLOW ? slow : kind->weaken_percent;
        int32_t lasting_ms = help == HELP_SLOW ? kind->slow_ms : kind->weaken_ms;
        sum += amount_percent(strength,
                              threat_afflicted(threat, threats->road_count, kind, lasting_ms));
    }
    return sum / max32(1, threats->count);
}

static const Talents *talents_of(Defence *defence, int32_t index) {
    Talents *talents = &defence->talents[index];
    if (talents->known) {
        return talents;
    }
    const AllyKind *kind = &defence->content->allies.items[index];
    const Threats *threats = defence->threats;
    *talents = (Talents){
        .known = true,
        .helps = kind->aura_range_centi > 0 || kind->slow_percent > 0 || kind->weaken_percent > 0,
        .help_percents = {kind->aura_damage_percent, kind->aura_haste_percent,
                          kind->aura_reach_percent * 2 / 3},
    };
    for (Help help = HELP_SLOW; talents->helps && help < HELP_COUNT; help++) {
        talents->help_percents[help] = mean_over_threats(threats, kind, help);
    }
    for (int32_t i = 0; i < threats->count; i++) {
        talents->bites[i] = threat_bite(&threats->items[i], kind);
    }
    return talents;
}

// Raises `percents` to what that kind gives from one site to another.
static void add_help(Defence *defence, int32_t kind, const Site *from, const Site *to,
                     int32_t percents[HELP_COUNT]) {
    const Talents *talents = talents_of(defence, kind);
    if (!talents->helps || from == to) {
        return;
    }
    int64_t apart = point_distance_squared(cell_centre(from->cell), cell_centre(to->cell));
    int64_t aura = length_of_centi(defence->content->allies.items[kind].aura_range_centi);
    for (Help help = 0; help < HELP_COUNT; help++) {
        int64_t reach = help < HELP_SLOW ? aura : length_of_centi(AFFLICTION_REACH_CENTI);
        if (apart <= reach * reach) {
            percents[help] = max32(percents[help], talents->help_percents[help]);
        }
    }
}

static void gather_help(Defence *defence, Guard *guard) {
    for (int32_t i = 0; i < defence->helper_count; i++) {
        const Guard *helper = defence->helpers[i];
        add_help(defence, helper->kind, helper->site, guard->site, guard->helped_percents);
    }
}

static int32_t helped_percent(const Guard *guard) {
    int32_t percent = PERCENT;
    for (Help help = 0; help < HELP_COUNT; help++) {
        percent += guard->helped_percents[help];
    }
    return percent;
}

static Guard guard_at(Defence *defence, int32_t index, Site *site) {
    const AllyKind *kind = &defence->content->allies.items[index];
    const Threats *threats = defence->threats;
    const Talents *talents = talents_of(defence, index);
    Guard guard = {.kind = index, .site = site};
    guard.cover = survey_cover(defence->survey, site, kind->range_centi);
    for (int32_t i = 0; i < threats->count; i++) {
        guard.harms[i] = threat_harm(&threats->items[i], threats->road_count, kind,
                                     talents->bites[i], &guard.cover);
    }
    return guard;
}

static int64_t attack_worth(const Defence *defence, const Guard *guard) {
    int64_t worth = 0;
    for (int32_t i = 0; i < defence->threats->count; i++) {
        int64_t need = 0;
        for (int32_t road = 0; road < defence->threats->road_count; road++) {
            need += (int64_t)defence->needs[i][road] * guard->cover.roads[road];
        }
        worth += need / max32(1, guard->cover.total) * guard->harms[i];
    }
    return worth / NEED_MAX;
}

static void post_guards(Defence *defence, const View *view, Random *random) {
    int32_t count = view->allies.count;
    int32_t first = count > GUARDS_MAX ? random_below(random, count) : 0;
    defence->guard_count = defence->helper_count = 0;
    for (int32_t i = 0; i < count && defence->guard_count < GUARDS_MAX; i++) {
        const Ally *ally = &view->allies.items[(first + i) % count];
        Site *site = ally->present ? survey_find(defence->survey, ally->cell) : NULL;
        if (site) {
            Guard *guard = &defence->guards[defence->guard_count++];
            *guard = guard_at(defence, ally->kind, site);
            guard->owner = ally->owner;
            if (talents_of(defence, ally->kind)->helps) {
                defence->helpers[defence->helper_count++] = guard;
            }
        }
    }
    for (int32_t i = 0; i < defence->guard_count; i++) {
        gather_help(defence, &defence->guards[i]);
    }
}

// The harm that all the guards do to those of a threat who take that road.
static int64_t harm_on(const Defence *defence, int32_t threat, int32_t road) {
    int64_t harm = 0;
    for (int32_t i = 0; i < defence->guard_count; i++) {
        const Guard *guard = &defence->guards[i];
        if (guard->cover.roads[road] > 0) {
            harm += (int64_t)guard->harms[threat] * helped_percent(guard) *
                    guard->cover.roads[road] / guard->cover.total;
        }
    }
    return harm * defence->threats->road_count / PERCENT;
}

// Need falls with the cube of the margin, so the weakest spot gets most of the attention.
static void find_needs(Defence *defence) {
    const Threats *threats = defence->threats;
    int64_t margins[THREATS_MAX][ROADS_MAX];
    int64_t least = INT64_MAX;
    defence->margin_percent = INT32_MAX;
    for (int32_t i = 0; i < threats->count; i++) {
        for (int32_t road = 0; road < threats->road_count; road++) {
            int64_t harm = harm_on(defence, i, road);
            if (threats->items[i].urgency == PERCENT) {
                defence->margin_percent =
                    clamp32(harm * PERCENT / HARM_LETHAL, 0, defence->margin_percent);
            }
            margins[i][road] = harm + HARM_LETHAL / 4;
            least = margins[i][road] < least ? margins[i][road] : least;
        }
    }
    for (int32_t i = 0; i < threats->count; i++) {
        for (int32_t road = 0; road < threats->road_count; road++) {
            int64_t ratio = least * NEED_MAX / margins[i][road];
            int32_t need = (int32_t)(ratio * ratio * ratio / NEED_MAX / NEED_MAX);
            defence->needs[i][road] = 1 + amount_percent(need, threats->items[i].urgency);
        }
    }
}

void defence_weigh(Defence *defence, const View *view, const Content *content, const Survey *survey,
                   const Threats *threats, Random *random) {
    defence->content = content;
    defence->survey = survey;
    defence->threats = threats;
    for (size_t kind = 0; kind < content->allies.count; kind++) {
        defence->talents[kind].known = false;
    }
    post_guards(defence, view, random);
    find_needs(defence);
    for (int32_t i = 0; i < defence->guard_count; i++) {
        defence->guards[i].worth = attack_worth(defence, &defence->guards[i]);
    }
}

// What the others would gain beyond the help that they already have.
static int64_t help_worth(Defence *defence, int32_t kind, const Site *site) {
    int64_t worth = 0;
    for (int32_t i = 0; i < defence->guard_count; i++) {
        const Guard *guard = &defence->guards[i];
        int32_t given[HELP_COUNT] = {0};
        add_help(defence, kind, site, guard->site, given);
        for (Help help = 0; help < HELP_COUNT; help++) {
            worth += guard->worth * max32(0, given[help] - guard->helped_percents[help]);
        }
    }
    return worth / PERCENT;
}

int64_t defence_worth(Defence *defence, int32_t kind, Site *site) {
    Guard guard = guard_at(defence, kind, site);
    gather_help(defence, &guard);
    int64_t worth = attack_worth(defence, &guard) * helped_percent(&guard) / PERCENT;
    return talents_of(defence, kind)->helps ? worth + help_worth(defence, kind, site) : worth;
}
