// The title screen. Its buttons name the scenes that they lead to.
#include "client/scenes/scenes.h"
#include "common/base/version.h"

static void enter(Scene *scene) {
    static const char *const leading_to_scenes[] = {"play", "continue", "join", "replays"};
    for (size_t i = 0; i < COUNT_OF(leading_to_scenes); i++) {
        Widget *button = scene_widget(scene, leading_to_scenes[i]);
        button->disabled = !stage_has(scene->stage, button->spec.action);
    }
    widget_set_text(scene_widget(scene, "version"), BREAKWATER_VERSION);
}

static void toggle_question(Scene *scene, const Event *event) {
    (void)event;
    Widget *question = scene_widget(scene, "question");
    question->hidden = !question->hidden;
}

static void quit(Scene *scene, const Event *event) {
    // Escape goes back a scene, and one press too many must not close the game.
    if (event->action == ACTION_BACK) {
        toggle_question(scene, event);
    } else {
        stage_quit(scene->stage);
    }
}

static const SceneAction ACTIONS[] = {{"quit", quit}, {"stay", toggle_question}, {0}};

const SceneType TITLE_SCENE = {.name = "title", .actions = ACTIONS, .enter = enter};
