// The register of scenes.
#include "client/scenes/scenes.h"

const SceneType *const SCENES[] = {
    &LOADING_SCENE,     &TITLE_SCENE,         &SETTINGS_SCENE,      &HELP_SCENE,
    &JOIN_SCENE,        &LOBBY_SCENE,         &RESULTS_SCENE,       &REPLAYS_SCENE,
    &REPLAY_SCENE,      &TROUBLE_SCENE,       &MATCH_SCENE,         &MAP_EDITOR_SCENE,
    &WAVE_EDITOR_SCENE, &LAYOUT_EDITOR_SCENE, &SPRITE_EDITOR_SCENE, NULL,
};
