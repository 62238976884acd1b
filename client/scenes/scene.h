// What a scene is. Its widgets come from data/layouts/NAME.ini; every hook may be NULL.
#pragma once

#include "client/ui/screen.h"

typedef struct Stage Stage;
typedef struct SceneType SceneType;

// The first member of each scene's own struct; CONTAINER_OF leads back to that.
typedef struct {
    const SceneType *type;
    Stage *stage;
    Ui *ui;
    Screen screen;
    AreaPainter painter;
} Scene;

typedef void ScenePress(Scene *scene);
typedef void SceneRun(Scene *scene, const Event *event);

// What a widget with this `action` does. A row has one of the two.
typedef struct {
    const char *action;
    ScenePress *press; // When it is activated.
    SceneRun *run;     // When it is activated or changed.
} SceneAction;

struct SceneType {
    const char *name;
    const char *shared_layout; // If set, its widgets go behind the scene's, and its dialogs before.
    size_t size; // Of its own struct, which starts zeroed; 0 if it needs only a Scene.
    // Ends with an empty row. An action that is not here but names a scene goes to that scene.
    const SceneAction *actions;
    const char *back; // The scene that Escape goes to; without one, `event` hears it.

    void (*enter)(Scene *scene);
    // After `enter`, and whenever the canvas changes. The widgets are already in their places.
    void (*resize)(Scene *scene);
    // Whatever no widget or action took.
    void (*event)(Scene *scene, const Event *event);
    // Before each frame, and during fades. A still scene gets few: see stage_keep_awake.
    void (*update)(Scene *scene);
    // For each of its area widgets, in their turn among the others.
    void (*draw)(Scene *scene, const Widget *area, DrawList *list);
    void (*leave)(Scene *scene);
    // Adds lines, such as "wave 3", to the report that tests wait on.
    void (*describe)(const Scene *scene, Buffer *out);
};

static inline Widget *scene_widget(Scene *scene, const char *name) {
    return screen_widget(&scene->screen, name);
}

static inline Widget *scene_item(Scene *scene, const char *name, int32_t index) {
    return screen_item(&scene->screen, name, index);
}
