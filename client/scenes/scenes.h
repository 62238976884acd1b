// The game's scenes.
#pragma once

#include "client/scenes/stage.h"

// Ends with NULL.
extern const SceneType *const SCENES[];
