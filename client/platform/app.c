// Assembles the platform's parts, and takes them apart.
#include "client/platform/app.h"

#include "client/platform/assets.h"
#include "client/platform/home_archive.h"
#include "client/platform/input.h"
#include "client/platform/settings_file.h"
#include "common/base/text.h"
#include "common/files/files.h"
#include "common/files/folders.h"

static float measure(Device *device, Bytes text, float size) {
    App *app = CONTAINER_OF(device, App, device);
    float scale = app->ui.canvas.scale;
    return (float)fonts_width(&app->fonts, text, whole_pixels(size, scale)) / scale;
}

static char *read_clipboard(Device *device) {
    (void)device;
    char *theirs = SDL_GetClipboardText();
    char *ours = text_format("%s", theirs);
    SDL_free(theirs);
    return ours;
}

static void write_clipboard(Device *device, const char *text) {
    (void)device;
    SDL_SetClipboardText(text);
}

static KeyName name_key(Device *device, Scancode key) {
    (void)device;
    return input_key_name(key);
}

static void play(Device *device, Sound sound) {
    audio_play(&CONTAINER_OF(device, App, device)->audio, sound);
}

static void choose_system_language(Ui *ui) {
    SDL_Locale *locales = SDL_GetPreferredLocales();
    for (const SDL_Locale *locale = locales; locale && locale->language; locale++) {
        if (ui_language(ui, locale->language)) {
            TEXT_COPY(ui->settings.language, locale->language);
            break;
        }
    }
    SDL_free(locales);
}

static void load_settings(App *app) {
    Errors errors = {0};
    app->ui.settings = settings_default();
    choose_system_language(&app->ui);
    settings_load(&app->ui.settings, app->settings_path, &errors);
    app->saved_settings = app->ui.settings;
    stage_report(&app->stage, "settings.unreadable", &errors);
}

void app_save_settings(App *app) {
    if (!settings_equal(&app->ui.settings, &app->saved_settings)) {
        Errors errors = {0};
        settings_save(&app->ui.settings, app->settings_path, &errors);
        app->saved_settings = app->ui.settings;
        stage_report(&app->stage, "settings.unsaved", &errors);
    }
}

void app_reload(App *app) {
    Errors *errors = &app->art.complaints;
    if (reloader_poll(&app->reloader, &app->ui, errors)) {
        stage_reload(&app->stage);
    }
    // A notice during the loading screen would be missed.
    if (app->stage.loading.finished) {
        errors_print(errors, stderr);
        stage_complain(&app->stage, errors);
    }
}

static void start_loading(App *app, Errors *broken_copies) {
    const float usual_cell_size = 50;
    app->ui.canvas = window_canvas(&app->window, app->ui.settings.interface_percent);
    draw_set_cell_size(&app->list, canvas_snap(&app->ui.canvas, usual_cell_size));
    workers_start(&app->workers);
    art_init(&app->art, app->window.renderer, &app->workers, &app->ui.sprites,
             (ArtFolders){folders_data("art"), folders_own_data("art")});
    errors_move(&app->art.complaints, broken_copies);
    // The workers begin on these while the sound device opens.
    art_order(&app->art, false);
    audio_init(&app->audio, &app->workers, folders_data("sounds"));
    app->renderer.sdl = app->window.renderer;
    app->renderer.art = &app->art;
    app->renderer.fonts = &app->fonts;
    app->stage.after_loading = app->options.first_scene;
    stage_go(&app->stage, "loading");
}

static void release(App *app) {
    if (app->reloader.own) {
        reloader_close(&app->reloader);
    }
    fonts_deinit(&app->fonts);
    window_close(&app->window);
    ui_deinit(&app->ui);
    free(app->settings_path);
    free(app);
}

App *app_open(AppOptions options, const SceneType *const *scenes, Errors *errors) {
    App *app = NEW(App);
    app->options = options;
    app->device = (Device){measure, read_clipboard, write_clipboard, name_key, play};
    app->ui.device = &app->device;
    app->settings_path = folders_config("settings.ini");
    char *art = folders_data("art");
    char *data = path_folder(art);
    bool ready = fonts_init(&app->fonts, errors) && assets_read(&app->ui, data, errors) &&
                 stage_init(&app->stage, &app->ui, scenes, errors);
    Errors broken_copies = {0};
    if (ready) {
        char *own_art = folders_own_data("art");
        char *own = path_folder(own_art);
        reloader_open(&app->reloader, &app->ui, data, own, &broken_copies);
        free(own);
        free(own_art);
        load_settings(app);
        ready = window_open(&app->window, options.width, options.height,
                            app->ui.settings.fullscreen, errors);
    }
    if (ready) {
        app->stage.connection = uplink_create(options.pack);
        app->stage.archive = home_archive_create();
        start_loading(app, &broken_copies);
    } else {
        stage_deinit(&app->stage);
        release(app);
    }
    errors_deinit(&broken_copies);
    free(data);
    free(art);
    return ready ? app : NULL;
}

void app_close(App *app) {
    stage_deinit(&app->stage);
    uplink_destroy(app->stage.connection);
    home_archive_destroy(app->stage.archive);
    app_save_settings(app);
    workers_stop(&app->workers);
    audio_deinit(&app->audio);
    renderer_deinit(&app->renderer);
    art_deinit(&app->art);
    draw_list_deinit(&app->list);
    release(app);
}
