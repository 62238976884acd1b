// The table of shots.
#include "client/model/shots.h"

#include "common/base/text.h"

const Shot SHOTS[SHOT_COUNT] = {
    {"arrow", "shot/arrow", "effect/hit", IMPACT_ON_BODY, CUE_ARROW, 13, 0.14F},
    {"bolt", "shot/bolt", "effect/hit", IMPACT_ON_BODY, CUE_BOLT, 16, 0},
    {"bullet", "shot/bullet", "effect/hit", IMPACT_ON_BODY, CUE_SHOT, 26, 0},
    {"harpoon", "shot/harpoon", "effect/hit", IMPACT_ON_BODY, CUE_BALLISTA, 20, 0.04F},
    {"fireball", "shot/fireball", "effect/blast", IMPACT_AREA, CUE_FIRE, 11, 0.1F},
    {"frost", "shot/frost", "effect/frost", IMPACT_AREA, CUE_FROST, 12, 0},
    {"skull", "shot/skull", "effect/hit", IMPACT_ON_BODY, CUE_BOLT, 11, 0.06F},
    {"lightning", NULL, "effect/lightning", IMPACT_AT_FEET, CUE_LIGHTNING, 0, 0},
    {"slash", NULL, "effect/slash", IMPACT_ON_BODY, CUE_SLASH, 0, 0},
    {"heavy", NULL, "effect/slash", IMPACT_ON_BODY, CUE_HEAVY, 0, 0},
    {"thrust", NULL, "effect/thrust", IMPACT_POINTING, CUE_SLASH, 0, 0},
    {"sweep", NULL, "effect/sweep", IMPACT_AROUND, CUE_HEAVY, 0, 0},
};

const Shot *shot_of(const AllyKind *kind) {
    for (const Shot *shot = SHOTS; shot < SHOTS + SHOT_COUNT; shot++) {
        if (text_equal(shot->id, kind->shot)) {
            return shot;
        }
    }
    return SHOTS;
}
