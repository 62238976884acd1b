// What the lobby's files share.
#pragma once

#include "client/scenes/battlefield/battlefield.h"
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"

typedef struct {
    Scene scene;
    Battlefield field;
    Hash best_shown; // The id of the memo that was last looked up.
    double refusal_told_s;
} LobbyScene;

static inline LobbyScene *lobby_scene_of(Scene *scene) {
    return CONTAINER_OF(scene, LobbyScene, scene);
}

// lobby.c
void lobby_scene_give(Scene *scene, Command command);
void lobby_scene_ask(Scene *scene, Request request);

// terms.c
void terms_update(Scene *scene, const Viewer *viewer);
SceneRun terms_choose_map, terms_choose_difficulty, terms_choose_endless;

// roster.c
void roster_update(Scene *scene, const Viewer *viewer);
ScenePress roster_add_bot;
SceneRun roster_remove_bot, roster_kick;
