// What the strategies share: what a bot remembers, and the form of a plan.
#pragma once

#include "common/bot/threats.h"
#include "common/view/command.h"

typedef struct {
    const Content *content;
    int32_t seat;
    uint64_t seed;
    Random random;
    Survey survey;
} Mind;

// A purchase and its price, which may be more than the seat has: it then saves up.
typedef struct {
    Command command;
    int64_t price;
} Plan;

#define NO_PLAN ((Plan){.price = INT64_MAX})

// Each is called in the build and battle phases, with the survey's free sites up to date.
Plan novice_plan(Mind *mind, const View *view);
Plan expert_plan(Mind *mind, const View *view);

static inline Plan plan_to_buy(const Mind *mind, int32_t kind, Cell cell) {
    const AllyKind *bought = &mind->content->allies.items[kind];
    CommandKind verb = bought->parent == NO_KIND ? COMMAND_BUILD : COMMAND_UPGRADE;
    return (Plan){{.kind = verb, .value = kind, .cell = cell}, bought->cost};
}

// From 0 to 99, and the same all match: how much this bot happens to like that kind.
static inline int32_t mind_liking(const Mind *mind, int32_t kind) {
    Random seeded = {mind->seed};
    return random_below(&(Random){random_next(&seeded) + (uint64_t)kind}, PERCENT);
}
