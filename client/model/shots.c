// The table of shots.
#include "client/model/shots.h"

#include "common/base/text.h"

static const Shot SHOTS[] = {
    {"arrow", "shot/arrow", "effect/hit", IMPACT_ON_BODY, SOUND_ARROW, 13, 0.14F},
    {"bolt", "shot/bolt", "effect/hit", IMPACT_ON_BODY, SOUND_BOLT, 16, 0},
    {"bullet", "shot/bullet", "effect/hit", IMPACT_ON_BODY, SOUND_SHOT, 26, 0},
    {"harpoon", "shot/harpoon", "effect/hit", IMPACT_ON_BODY, SOUND_BALLISTA, 20, 0.04F},
    {"fireball", "shot/fireball", "effect/blast", IMPACT_AREA, SOUND_FIRE, 11, 0.1F},
    {"frost", "shot/frost", "effect/frost", IMPACT_AREA, SOUND_FROST, 12, 0},
    {"skull", "shot/skull", "effect/hit", IMPACT_ON_BODY, SOUND_BOLT, 11, 0.06F},
    {"lightning", NULL, "effect/lightning", IMPACT_AT_FEET, SOUND_LIGHTNING, 0, 0},
    {"slash", NULL, "effect/slash", IMPACT_ON_BODY, SOUND_SLASH, 0, 0},
    {"heavy", NULL, "effect/slash", IMPACT_ON_BODY, SOUND_HEAVY, 0, 0},
    {"thrust", NULL, "effect/thrust", IMPACT_POINTING, SOUND_SLASH, 0, 0},
    {"sweep", NULL, "effect/sweep", IMPACT_AROUND, SOUND_HEAVY, 0, 0},
};

const Shot *shot_of(const AllyKind *kind) {
    for (const Shot *shot = SHOTS; shot < SHOTS + COUNT_OF(SHOTS); shot++) {
        if (text_equal(shot->id, kind->shot)) {
            return shot;
        }
    }
    return SHOTS;
}
