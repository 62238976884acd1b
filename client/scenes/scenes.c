// The register of scenes.
#include "client/scenes/scenes.h"

const SceneType *const SCENES[] = {
    &LOADING_SCENE, &TITLE_SCENE, &SETTINGS_SCENE, &HELP_SCENE, &MATCH_SCENE, NULL,
};
