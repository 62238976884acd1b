// The register of scenes: a line for each SceneType.
#include "client/scenes/scenes.h"

#define EACH_SCENE(DO)      \
    DO(LOADING_SCENE)       \
    DO(TITLE_SCENE)         \
    DO(SETTINGS_SCENE)      \
    DO(HELP_SCENE)          \
    DO(JOIN_SCENE)          \
    DO(LOBBY_SCENE)         \
    DO(MATCH_SCENE)         \
    DO(RESULTS_SCENE)       \
    DO(REPLAYS_SCENE)       \
    DO(REPLAY_SCENE)        \
    DO(TROUBLE_SCENE)       \
    DO(MAP_EDITOR_SCENE)    \
    DO(WAVE_EDITOR_SCENE)   \
    DO(LAYOUT_EDITOR_SCENE) \
    DO(SPRITE_EDITOR_SCENE)

#define DECLARE(type) extern const SceneType type;
#define LIST(type) &(type),

EACH_SCENE(DECLARE)

const SceneType *const SCENES[] = {EACH_SCENE(LIST) NULL};
