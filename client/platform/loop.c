// The main loop: input, update, draw, and as much sleep as the scene allows.
#include <time.h>

#include "client/platform/app.h"
#include "client/platform/home_archive.h"
#include "client/platform/input.h"
#include "common/base/text.h"

// After a stall, animation carries on from where it was rather than leaping.
static const double STEP_SECONDS_MAX = 0.1;
static const double SAVE_GAP_SECONDS = 0.5;

enum {
    ASLEEP_MS = 500,
    DOZING_MS = 50, // Nothing needs drawing, but something needs polling.
    GOODBYE_MS_MAX = 1000,
};

static double now_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void follow_canvas(App *app) {
    Canvas canvas = window_canvas(&app->window, app->ui.settings.interface_percent);
    Canvas *old = &app->ui.canvas;
    if (canvas.scale != old->scale || canvas.density != old->density ||
        canvas.bounds.width != old->bounds.width || canvas.bounds.height != old->bounds.height) {
        *old = canvas;
        stage_resize(&app->stage);
        renderer_invalidate(&app->renderer);
    }
}

static void take_events(App *app) {
    for (SDL_Event raw; SDL_PollEvent(&raw);) {
        Event event = input_translate(&raw, &app->ui.canvas);
        if (event.kind != EVENT_NONE) {
            stage_handle(&app->stage, event);
        } else if (raw.type == SDL_QUIT) {
            stage_quit(&app->stage);
        } else if (raw.type == SDL_RENDER_TARGETS_RESET ||
                   (raw.type == SDL_WINDOWEVENT && raw.window.event == SDL_WINDOWEVENT_EXPOSED)) {
            renderer_invalidate(&app->renderer);
        }
        if (raw.type == SDL_TEXTEDITING_EXT) {
            SDL_free(raw.editExt.text);
        }
    }
}

static void follow_loader(App *app) {
    Loading *loading = &app->stage.loading;
    Errors late = {0};
    Errors *errors = loading->finished ? &late : &loading->errors;
    // Asked first, so that all which is reported done has also been collected.
    bool idle = loader_progress(&app->loader, loading);
    art_collect(&app->art, errors);
    audio_update(&app->audio, &app->ui.settings, errors);
    loading->finished |= idle;
    if (loading->finished) {
        errors_print(errors, stderr);
    }
    errors_deinit(&late);
}

static void order_art(App *app) {
    float scale = app->ui.canvas.scale;
    float cell_pixels = fmaxf(1, roundf(app->list.cell_size * scale));
    art_set_scale(&app->art, SPRITE_SPACE_INTERFACE, scale);
    art_set_scale(&app->art, SPRITE_SPACE_MAP, cell_pixels / ART_UNITS_PER_CELL);
}

// The report is only watched, so it is renamed into place without the cost of a sync.
static void replace_report(const char *path, const char *text) {
    char *draft = text_format("%s.new", path);
    FILE *file = fopen(draft, "w");
    if (file) {
        fputs(text, file);
        fclose(file);
        rename(draft, path);
    }
    free(draft);
}

static void write_report(App *app) {
    Buffer report = {0};
    SDL_Rect size = rect_to_pixels(canvas_to_window(&app->ui.canvas, app->ui.canvas.bounds), 1);
    bool fading = stage_is_fading(&app->stage);
    buffer_printf(&report, "window size %d %d\n", size.w, size.h);
    buffer_printf(&report, "window %s\n", fading ? "fading" : "steady");
    buffer_printf(&report, "window %s\n",
                  !fading && art_is_settled(&app->art) ? "sharp" : "baking");
    buffer_printf(&report, "audio %s\n", app->audio.open ? "open" : "muted");
    stage_describe(&app->stage, &report);
    Hash hash = hash_bytes(buffer_bytes(&report));
    if (hash != app->last_report) {
        app->last_report = hash;
        replace_report(app->options.report_path, buffer_text(&report));
    }
    ARRAY_FREE(&report);
}

// Says whether the picture changed.
static bool show_frame(App *app) {
    stage_draw(&app->stage, &app->list);
    order_art(app);
    bool changed = renderer_draw(&app->renderer, &app->list, app->ui.canvas.scale);
    if (changed) {
        SDL_RenderPresent(app->window.renderer);
    }
    window_set_typing(&app->ui.canvas, stage_typing(&app->stage));
    return changed;
}

static void rest(App *app, double frame_began, bool visible, bool changed) {
    // A little short of a frame, so that where there is vsync it sets the pace.
    double left = frame_began + 0.95 * window_frame_seconds(&app->window) - now_seconds();
    if (left > 0) {
        nanosleep(&(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
    }
    const Stage *stage = &app->stage;
    if (!visible || (!changed && !stage->awake && !app->list.animated)) {
        bool polling = stage->awake || stage->connection->state != CONNECTION_CLOSED;
        SDL_WaitEventTimeout(NULL, polling ? DOZING_MS : ASLEEP_MS);
    }
}

static void say_goodbye(Stage *stage) {
    journey_wind_up(stage);
    for (int ms = 0; ms < GOODBYE_MS_MAX && stage->journey.step == JOURNEY_PARTING &&
                     stage->connection->state == CONNECTION_CONNECTED;
         ms++) {
        uplink_poll(stage->connection);
        SDL_Delay(1);
    }
}

ExitStatus app_run(App *app) {
    order_art(app);
    for (double before = now_seconds(); !app->stage.quitting;) {
        double now = now_seconds();
        take_events(app);
        window_set_fullscreen(&app->window, app->ui.settings.fullscreen);
        follow_canvas(app);
        app_reload(app);
        follow_loader(app);
        uplink_poll(app->stage.connection);
        home_archive_poll(app->stage.archive);
        journey_update(&app->stage);
        stage_update(&app->stage, (float)fmin(now - before, STEP_SECONDS_MAX));
        before = now;
        // Not on every step of a slider.
        if (now - app->settings_saved_at >= SAVE_GAP_SECONDS) {
            app->settings_saved_at = now;
            app_save_settings(app);
        }
        bool visible = window_is_visible(&app->window);
        bool changed = visible && show_frame(app);
        if (app->options.report_path) {
            write_report(app);
        }
        if (!app->stage.quitting) {
            rest(app, now, visible, changed);
        }
    }
    say_goodbye(&app->stage);
    return app->stage.exit_status;
}
