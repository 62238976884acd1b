// How each `shot` of a pack looks and sounds.
#pragma once

#include "common/content/content.h"

// What there is to hear.
typedef enum {
    CUE_ARROW,
    CUE_BOLT,
    CUE_SHOT,
    CUE_BALLISTA,
    CUE_FIRE,
    CUE_FROST,
    CUE_LIGHTNING,
    CUE_RAISE,
    CUE_SLASH,
    CUE_HEAVY,
    CUE_DEATH,
    CUE_COIN,
    CUE_LEAK,
    CUE_BUILD,
    CUE_UPGRADE,
    CUE_SELL,
    CUE_WAVE,
    CUE_BOSS,
    CUE_CLEAR,
    CUE_VICTORY,
    CUE_DEFEAT,
    CUE_PING,
    CUE_CHAT,
    CUE_REFUSE,
    CUE_COUNT,
} Cue;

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
    Cue cue;
    float cells_per_second;
    float arc; // The height of its flight, as a share of the distance.
} Shot;

enum {
    SHOT_COUNT = 12
};

extern const Shot SHOTS[SHOT_COUNT];

// An id that is not in the table gets the first shot.
const Shot *shot_of(const AllyKind *kind);
