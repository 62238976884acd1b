// What sets a unit apart, as keys of the language files with the figures that go in them.
#pragma once

#include "common/base/number.h"
#include "common/view/facts.h"

enum {
    TRAITS_MAX = 24
};

typedef struct {
    const char *key;
    const char *icon; // Within icon/; NULL for an ally's.
    NumberText figures[2];
} Trait;

typedef struct {
    Trait items[TRAITS_MAX];
    size_t count;
} Traits;

// For an upgrade, `before` leaves out those that it already had. It may be NULL.
Traits ally_traits(const AllyKind *kind, const AllyKind *before);
Traits enemy_traits(const EnemyKind *kind, int32_t bosses);

// One kind's part in a wave.
typedef struct {
    int32_t kind;
    int32_t count;
    int32_t bosses;
    int32_t health; // Of one that is no boss.
} Contingent;

typedef struct {
    Contingent items[ENEMY_KINDS_MAX];
    size_t count;
} Outlook;

// The wave after the view's, in the order of its spawning. Empty after the last.
Outlook outlook_of(const View *view, const Content *content);
