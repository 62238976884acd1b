// The main loop: input, update, draw, and as much sleep as the scene allows.
#include <time.h>

#include "client/platform/app.h"
#include "client/platform/home_archive.h"
#include "client/platform/input.h"
#include "client/platform/report.h"
#include "common/base/number.h"

// After a stall, animation carries on from where it was rather than leaping.
static const double STEP_SECONDS_MAX = 0.1;
static const double SAVE_GAP_SECONDS = 0.5;
// So long after the last input, the player is taken to have gone.
static const double ATTENTION_SECONDS = 30;

enum {
    ASLEEP_MS = 500,
    DOZING_MS = 50,     // Nothing needs drawing, but something needs polling.
    DECORATING_MS = 32, // Between frames, while all that moves is decoration and no input comes.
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
        art_drop_pictures(&app->art);
    }
}

static void hear_window(App *app, SDL_WindowEventID event, double now) {
    if (event == SDL_WINDOWEVENT_EXPOSED) {
        renderer_repeat(&app->renderer);
    } else if (event == SDL_WINDOWEVENT_FOCUS_GAINED) {
        app->attended_until = now + ATTENTION_SECONDS;
    } else if (event == SDL_WINDOWEVENT_FOCUS_LOST) {
        app->attended_until = now;
    }
}

static void take_events(App *app, double now) {
    for (SDL_Event raw; SDL_PollEvent(&raw);) {
        Event event = input_translate(&raw, &app->ui.canvas);
        if (event.kind != EVENT_NONE) {
            stage_handle(&app->stage, event);
        }
        if (raw.type == SDL_WINDOWEVENT) {
            hear_window(app, raw.window.event, now);
        } else if (event.kind != EVENT_NONE) {
            app->attended_until = now + ATTENTION_SECONDS;
        } else if (raw.type == SDL_QUIT) {
            stage_quit(&app->stage);
        } else if (raw.type == SDL_RENDER_TARGETS_RESET) {
            renderer_invalidate(&app->renderer);
        }
        if (raw.type == SDL_TEXTEDITING_EXT) {
            SDL_free(raw.editExt.text);
        }
    }
}

// Loading ends once every file is known to be good. Sprites are rasterised as they are needed.
static void follow_workers(App *app) {
    Loading *loading = &app->stage.loading;
    art_collect(&app->art, loading->finished ? &app->art.complaints : &loading->errors);
    if (loading->finished) {
        return;
    }
    int32_t sprites = (int32_t)app->ui.sprites.count;
    int32_t measured = (int32_t)art_measured(&app->art);
    loading->topic = measured < sprites ? LOADING_ART : LOADING_SOUNDS;
    loading->total = sprites + SOUND_COUNT;
    loading->done = measured + (audio_is_loaded(&app->audio, &loading->errors) ? SOUND_COUNT : 0);
    loading->finished = loading->done == loading->total;
    if (loading->finished) {
        errors_print(&loading->errors, stderr);
    }
}

static void update(App *app, double seconds) {
    window_set_fullscreen(&app->window, app->ui.settings.fullscreen);
    follow_canvas(app);
    app_reload(app);
    follow_workers(app);
    uplink_poll(app->stage.connection);
    home_archive_poll(app->stage.archive);
    journey_update(&app->stage);
    stage_update(&app->stage, (float)fmin(seconds, STEP_SECONDS_MAX));
}

// Says whether the picture changed.
static bool show_frame(App *app) {
    stage_draw(&app->stage, &app->list);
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
    bool polling = stage->awake || stage->connection->state != CONNECTION_CLOSED;
    if (!visible || (!changed && !stage->awake && !app->list.animated)) {
        SDL_WaitEventTimeout(NULL, polling ? DOZING_MS : ASLEEP_MS);
    } else if (!polling) {
        int spent_ms = (int)((now_seconds() - frame_began) * 1000);
        SDL_WaitEventTimeout(NULL, max32(0, DECORATING_MS - spent_ms));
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
    Stage *stage = &app->stage;
    app->attended_until = now_seconds() + ATTENTION_SECONDS;
    for (double before = now_seconds(); !stage->quitting;) {
        double now = now_seconds();
        take_events(app, now);
        bool visible = window_is_visible(&app->window);
        app->ui.unattended = !visible || now >= app->attended_until;
        update(app, now - before);
        before = now;
        audio_update(&app->audio, &app->ui.settings, visible);
        // Not on every step of a slider.
        if (now - app->settings_saved_at >= SAVE_GAP_SECONDS) {
            app->settings_saved_at = now;
            app_save_settings(app);
        }
        bool changed = visible && show_frame(app);
        // Until a scene has appeared, it is not known how large its art will be.
        art_order(&app->art, stage->loading.finished && !stage_is_fading(stage));
        if (app->options.report_path) {
            report_write(app, app->options.report_path);
        }
        if (!stage->quitting) {
            rest(app, now, visible, changed);
        }
    }
    say_goodbye(stage);
    return stage->exit_status;
}
