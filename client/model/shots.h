// How each `shot` of a pack looks and sounds.
#pragma once

#include "client/ui/sounds.h"
#include "common/content/content.h"

typedef enum {
    IMPACT_ON_BODY,  // Where the enemy is hit.
    IMPACT_AT_FEET,  // Standing on the ground beneath it.
    IMPACT_AREA,     // Around it, as wide as the attack's radius.
    IMPACT_AROUND,   // Around the ally, as wide as its range.
    IMPACT_POINTING, // From the ally towards the enemy.
} ImpactPlace;

typedef struct {
    const char *id;
    const char *projectile; // A sprite, or NULL if the blow lands at once.
    const char *impact;
    ImpactPlace place;
    Sound cue;
    float cells_per_second;
    float arc; // The height of its flight, as a share of the distance.
} Shot;

// An id that is not in the table gets the first shot.
const Shot *shot_of(const AllyKind *kind);
