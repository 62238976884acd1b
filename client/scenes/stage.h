// The scene manager: one scene at a time, a fade between them, and an overlay above both.
#pragma once

#include "client/model/connection.h"
#include "client/scenes/journey/journey.h"
#include "client/scenes/scene.h"

typedef enum {
    LOADING_ART,
    LOADING_SOUNDS,
} LoadingTopic;

// How far loading has come. The platform keeps it up to date.
typedef struct {
    int32_t done, total;
    LoadingTopic topic;
    bool finished;
    Errors errors;
} Loading;

struct Stage {
    Ui *ui;
    Connection *connection; // While it is open, even a still scene is updated often.
    Archive *archive;
    float step_seconds; // Since the last update.
    Journey journey;
    Loading loading;
    const char *after_loading; // The scene that follows the loading screen.
    struct Workshop *workshop; // The editors' open files.
    const char *home;          // If set, the editor that stands in for the title screen.
    bool quit_asked;           // That editor is to ask about unsaved changes.
    bool quitting;
    ExitStatus exit_status;

    const SceneType *const *types;
    Scene *scene, *overlay;
    const SceneType *next, *wanted_overlay;
    float darkness; // From 0 to 1, where scenes are switched.
    bool awake;
    Phrase notice;
    double notice_until_seconds;
};

static inline Viewer *scene_viewer(const Scene *scene) {
    return scene->stage->connection->viewer;
}

// For scenes. Names must be registered. Nothing is switched before the next update, so a scene
// may carry on after any of these.

// Fades out, switches and fades in. A later call wins; the scene hears no input meanwhile.
void stage_go(Stage *stage, const char *name);
// Shows a second scene above this one and its successors; NULL removes it. It hears input first,
// and keeps all of it while it shows a dialog.
void stage_set_overlay(Stage *stage, const char *name);
// Shows a short message for a few seconds, above everything.
void stage_notify(Stage *stage, const char *text);
// Prints any errors, notifies of the first as the {reason} in that string, and empties the list.
void stage_report(Stage *stage, const char *key, Errors *errors);
// Shows the first of the errors, if there are any, with its file and line. Empties them.
void stage_complain(Stage *stage, Errors *errors);
// Asks for another update soon, even if nothing moves or the window is minimised. Call it from each
// update while you animate by the clock or poll a link.
void stage_keep_awake(Stage *stage);
// With unsaved changes, it goes to the editor, which asks first.
void stage_quit(Stage *stage);

// The action of a field in which the player types their usual name.
SceneRun scene_take_name;

// For the platform.

// `types` ends with NULL. Fails if one of them has no layout.
bool stage_init(Stage *stage, Ui *ui, const SceneType *const *types, Errors *errors);
void stage_deinit(Stage *stage);
void stage_handle(Stage *stage, Event event);
void stage_update(Stage *stage, float seconds);
void stage_draw(Stage *stage, DrawList *list);
// After the canvas has changed.
void stage_resize(Stage *stage);
// After layouts or strings were replaced.
void stage_reload(Stage *stage);
bool stage_is_fading(const Stage *stage);
// The field that is being typed in, or NULL.
const Widget *stage_typing(const Stage *stage);
void stage_describe(const Stage *stage, Buffer *out);
