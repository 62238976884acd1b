// The team's allies weighed against the coming waves: where the defence is thin, and so what one
// more ally would be worth. Worth has no unit; it only compares purchases.
#pragma once

#include "common/bot/threats.h"

enum {
    // Of more allies than this, a sample is weighed, so that a decision has a bounded cost.
    GUARDS_MAX = 192,
};

// The ways in which one ally strengthens those around it. Only the best of each counts.
typedef enum {
    HELP_DAMAGE,
    HELP_HASTE,
    HELP_REACH,
    HELP_SLOW,
    HELP_WEAKEN,
    HELP_COUNT,
} Help;

// What a kind of ally can do about the threats.
typedef struct {
    bool known;
    bool helps;
    int32_t bites[THREATS_MAX];
    int32_t help_percents[HELP_COUNT];
} Talents;

typedef struct {
    int32_t kind;
    int32_t owner;
    Site *site;
    Cover cover;
    int32_t harms[THREATS_MAX];
    int32_t helped_percents[HELP_COUNT];
    int64_t worth; // Of its own attacks, unhelped.
} Guard;

// Large, and good only while the view stays as it is: keep it on the stack.
typedef struct {
    const Content *content;
    const Survey *survey;
    const Threats *threats;
    Talents talents[ALLY_KINDS_MAX];
    Guard guards[GUARDS_MAX];
    int32_t guard_count;
    const Guard *helpers[GUARDS_MAX];
    int32_t helper_count;
    int32_t needs[THREATS_MAX][ROADS_MAX]; // What more harm is worth there.
    // The least harm that it promises against the next wave, on any road; 100 is just enough.
    int32_t margin_percent;
} Defence;

void defence_weigh(Defence *defence, const View *view, const Content *content, const Survey *survey,
                   const Threats *threats, Random *random);

// What that kind would be worth on the site, in place of whoever stands there.
int64_t defence_worth(Defence *defence, int32_t kind, Site *site);
