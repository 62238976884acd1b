// The running game: everything that the window needs, and the loop that drives the scenes.
#pragma once

#include "client/platform/audio.h"
#include "client/platform/reloader.h"
#include "client/platform/renderer.h"
#include "client/platform/uplink.h"
#include "client/platform/window.h"
#include "client/scenes/stage.h"

typedef struct {
    int width, height;
    const char *first_scene; // It follows the loading screen.
    const char *report_path; // If set, this file always describes what is on the screen.
    PackPaths pack;          // For playing alone.
} AppOptions;

typedef struct {
    Ui ui;
    Stage stage;

    AppOptions options;
    Window window;
    Device device;
    Workers workers;
    Reloader reloader;
    Fonts fonts;
    Art art;
    Audio audio;
    Renderer renderer;
    DrawList list;
    char *settings_path;
    Settings saved_settings;
    double settings_saved_at;
    double attended_until;
    Hash last_report;
} App;

// NULL, with the reason in `errors`, if there is no display or a data file is broken.
App *app_open(AppOptions options, const SceneType *const *scenes, Errors *errors);
// Returns when the player quits or closes the window.
ExitStatus app_run(App *app);
void app_close(App *app);

// Takes in the data files that were saved since the last call, and shows what is wrong with them.
void app_reload(App *app);
// Saves the settings if they have changed.
void app_save_settings(App *app);
