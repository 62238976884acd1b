// How to play: six illustrated steps, which name the player's own keys.
#include "client/scenes/stage.h"

static const struct {
    const char *picture;
    const char *heading;
    const char *body;
} STEPS[] = {
    {"house/1", "help.defend", "help.defend_body"},
    {"ally/archer/2/idle", "help.hire", "help.hire_body"},
    {"enemy/ogre/walk", "help.fight", "help.fight_body"},
    {"ally/fire_wizard/a/idle", "help.upgrade", "help.upgrade_body"},
    {"enemy/dragon/walk", "help.counter", "help.counter_body"},
    {"ally/swordsman/b/idle", "help.together", "help.together_body"},
};

static void enter(Scene *scene) {
    const Ui *ui = scene->ui;
    KeyName names[ACTION_COUNT];
    Argument keys[ACTION_COUNT + 1] = {0};
    for (Action action = ACTION_NONE; action < ACTION_COUNT; action++) {
        names[action] = ui_key_name(ui, action);
        keys[action] = (Argument){ACTION_NAMES[action], .text = names[action].text};
    }
    for (int32_t i = 0; i < (int32_t)COUNT_OF(STEPS); i++) {
        scene_item(scene, "picture", i)->image = ui_sprite(ui, "%s", STEPS[i].picture);
        widget_set_text(scene_item(scene, "heading", i), ui_text(ui, STEPS[i].heading));
        widget_set_text(scene_item(scene, "body", i),
                        phrase_fill(ui_text(ui, STEPS[i].body), keys).text);
    }
    widget_set_text(scene_widget(scene, "keys"), phrase_fill(ui_text(ui, "help.keys"), keys).text);
}

const SceneType HELP_SCENE = {.name = "help", .enter = enter};
