// The reasons for refusing a command. They are numbered on the wire, so new ones go last.
#pragma once

typedef enum {
    REFUSAL_NONE,
    REFUSAL_INVALID,
    REFUSAL_REPEATED,
    REFUSAL_NOT_SEATED,
    REFUSAL_WRONG_PHASE,
    REFUSAL_WRONG_MODE,
    REFUSAL_NOT_HOST,
    REFUSAL_NOT_A_SITE,
    REFUSAL_OCCUPIED,
    REFUSAL_TOO_DEAR,
    REFUSAL_NO_ALLY,
    REFUSAL_NOT_OWNER,
    REFUSAL_NO_SUCH_UPGRADE,
    REFUSAL_NOTHING_TO_UNDO,
    REFUSAL_TOO_MANY_ALLIES,
    REFUSAL_NO_SUCH_PLAYER,
    REFUSAL_NO_FREE_SEAT,
    REFUSAL_STILL_SPAWNING,
    REFUSAL_LAST_WAVE,
    REFUSAL_PAUSED,
    REFUSAL_NOT_PAUSED,
    REFUSAL_OVERRULED,
    REFUSAL_SLOWED,
    REFUSAL_TOO_FAST,
    REFUSAL_TOO_OFTEN,
    REFUSAL_COUNT,
} Refusal;

typedef struct {
    const char *name;   // "occupied"
    const char *reason; // "an ally already stands there"
} RefusalText;

extern const RefusalText REFUSAL_TEXTS[REFUSAL_COUNT];
