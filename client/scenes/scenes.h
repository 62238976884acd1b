// The game's scenes.
#pragma once

#include "client/scenes/stage.h"

extern const SceneType LOADING_SCENE;
extern const SceneType TITLE_SCENE;
extern const SceneType SETTINGS_SCENE;
extern const SceneType HELP_SCENE;
extern const SceneType JOIN_SCENE;
extern const SceneType LOBBY_SCENE;
extern const SceneType RESULTS_SCENE;
extern const SceneType REPLAYS_SCENE;
extern const SceneType REPLAY_SCENE;
extern const SceneType TROUBLE_SCENE;
extern const SceneType MATCH_SCENE;
extern const SceneType MAP_EDITOR_SCENE;
extern const SceneType WAVE_EDITOR_SCENE;
extern const SceneType LAYOUT_EDITOR_SCENE;
extern const SceneType SPRITE_EDITOR_SCENE;

// All of them. Ends with NULL.
extern const SceneType *const SCENES[];
