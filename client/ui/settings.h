// The player's preferences. Change them in place: the platform applies and saves them.
#pragma once

#include "client/ui/actions.h"
#include "client/ui/language.h"

enum {
    INTERFACE_PERCENT_MIN = 70,
    INTERFACE_PERCENT_MAX = 120,
    PLAYER_NAME_SIZE = 96,
};

typedef struct {
    char name[PLAYER_NAME_SIZE]; // Empty until the player picks one.
    char language[LANGUAGE_CODE_SIZE];
    int32_t music_percent;
    int32_t effects_percent;
    int32_t interface_percent;
    bool fullscreen;
    bool reduced_motion; // No fades, shaking or decorative animation.
    bool taught;         // The hints of a first match are done with.
    Bindings bindings;
} Settings;
