// Describing allies, enemies and the coming wave.
#include "client/model/traits.h"

#include "common/base/text.h"

enum {
    SWIFT_CENTI = 250
};

typedef struct {
    bool has;
    Trait trait;
} Candidate;

static NumberText whole(int32_t value) {
    return number_format(value, 0);
}

static NumberText cells(int32_t centi) {
    return number_format(centi, 2);
}

static NumberText seconds(int32_t ms) {
    return number_format(ms, 3);
}

static bool has_trait(const Traits *traits, const Trait *wanted) {
    for (const Trait *trait = traits->items; trait < traits->items + traits->count; trait++) {
        if (text_equal(trait->key, wanted->key) &&
            text_equal(trait->figures[0].text, wanted->figures[0].text) &&
            text_equal(trait->figures[1].text, wanted->figures[1].text)) {
            return true;
        }
    }
    return false;
}

static Traits gather(const Candidate *candidates, size_t count, const Traits *known) {
    Traits traits = {0};
    for (const Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (candidate->has && !has_trait(known, &candidate->trait)) {
            traits.items[traits.count++] = candidate->trait;
        }
    }
    return traits;
}

#define TRAIT(when, name, ...)                              \
    {                                                       \
        when, {                                             \
            "match.trait_" name, .figures = { __VA_ARGS__ } \
        }                                                   \
    }

static Traits new_traits(const AllyKind *kind, bool grew_wings, const Traits *known) {
    NumberText none = {""};
    NumberText aura = cells(kind->aura_range_centi);
    const Candidate candidates[] = {
        TRAIT(kind->attack == ATTACK_SPLASH, "splash", cells(kind->radius_centi)),
        TRAIT(kind->attack == ATTACK_PIERCE, "pierce", none),
        TRAIT(kind->attack == ATTACK_SWEEP, "sweep", none),
        TRAIT(kind->attack != ATTACK_SINGLE && kind->targets, "targets", whole(kind->targets)),
        TRAIT(!kind->hits_flying, "ground", none),
        TRAIT(grew_wings, "air", none),
        TRAIT(kind->armour_break_percent, "armour_break", whole(kind->armour_break_percent)),
        TRAIT(kind->critical_percent, "critical", whole(kind->critical_percent),
              whole(kind->critical_damage_percent)),
        TRAIT(kind->burn_damage, "burn", whole(kind->burn_damage), seconds(kind->burn_ms)),
        TRAIT(kind->slow_percent, "slow", whole(kind->slow_percent), seconds(kind->slow_ms)),
        TRAIT(kind->weaken_percent, "weaken", whole(kind->weaken_percent),
              seconds(kind->weaken_ms)),
        TRAIT(kind->loot_percent, "loot", whole(kind->loot_percent)),
        TRAIT(kind->minions, "minions", whole(kind->minions), whole(kind->minion_damage)),
        TRAIT(kind->aura_damage_percent, "aura_damage", whole(kind->aura_damage_percent), aura),
        TRAIT(kind->aura_haste_percent, "aura_haste", whole(kind->aura_haste_percent), aura),
        TRAIT(kind->aura_reach_percent, "aura_reach", whole(kind->aura_reach_percent), aura),
    };
    _Static_assert(COUNT_OF(candidates) <= TRAITS_MAX, "an ally may have every trait");
    return gather(candidates, COUNT_OF(candidates), known);
}

Traits ally_traits(const AllyKind *kind, const AllyKind *before) {
    Traits known = {0};
    if (before) {
        known = new_traits(before, false, &known);
    }
    return new_traits(kind, before && !before->hits_flying && kind->hits_flying, &known);
}

Traits enemy_traits(const EnemyKind *kind, int32_t bosses) {
    const Candidate candidates[] = {
        {bosses, {"match.enemy_boss", "boss", {whole(bosses)}}},
        {kind->flying, {"match.enemy_flight", .icon = "flight"}},
        {kind->armour_percent, {"match.enemy_armour", "armour", {whole(kind->armour_percent)}}},
        {kind->speed_centi >= SWIFT_CENTI, {"match.enemy_swift", .icon = "swift"}},
        {kind->slow_resist_percent,
         {"match.enemy_steadfast", "steadfast", {whole(kind->slow_resist_percent)}}},
    };
    return gather(candidates, COUNT_OF(candidates), &(Traits){0});
}

Outlook outlook_of(const View *view, const Content *content) {
    Outlook outlook = {0};
    int32_t number = view->match.wave + 1;
    if (number > view_last_wave(view, content)) {
        return outlook;
    }
    const Waves *waves = &content->waves;
    int32_t row = content_wave_row(content, number);
    int32_t permille = view_wave_health_permille(view, content, number);
    for (size_t column = 0; column < waves->columns.count; column++) {
        int32_t kind = waves->columns.items[column];
        int32_t count = waves_counts(waves, row)[column];
        if (count > 0) {
            outlook.items[outlook.count++] =
                (Contingent){kind, count, waves_bosses(waves, row, column),
                             enemy_full_health(content, kind, false, permille)};
        }
    }
    return outlook;
}
