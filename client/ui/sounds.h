// The sound effects, each a file in data/sounds.
#pragma once

typedef enum {
    SOUND_CLICK,
    SOUND_HOVER,
    SOUND_REFUSE,
    SOUND_BUILD,
    SOUND_SELL,
    SOUND_UPGRADE,
    SOUND_COIN,
    SOUND_ARROW,
    SOUND_BOLT,
    SOUND_SHOT,
    SOUND_BALLISTA,
    SOUND_FIRE,
    SOUND_FROST,
    SOUND_LIGHTNING,
    SOUND_RAISE,
    SOUND_SLASH,
    SOUND_HEAVY,
    SOUND_DEATH,
    SOUND_LEAK,
    SOUND_WAVE,
    SOUND_CLEAR,
    SOUND_BOSS,
    SOUND_VICTORY,
    SOUND_DEFEAT,
    SOUND_PING,
    SOUND_CHAT,
    SOUND_COUNT,
} Sound;

// Ends with NULL.
extern const char *const SOUND_NAMES[];
