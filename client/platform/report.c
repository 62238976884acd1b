// The platform's own lines of the report, and its file.
#include "client/platform/report.h"

#include "common/base/text.h"

// It is only watched, so it is renamed into place without the cost of a sync.
static void replace_file(const char *path, const char *text) {
    char *draft = text_format("%s.new", path);
    FILE *file = fopen(draft, "we");
    if (file) {
        fputs(text, file);
        fclose(file);
        rename(draft, path);
    }
    free(draft);
}

void report_write(App *app, const char *path) {
    Buffer report = {0};
    SDL_Rect size = rect_to_pixels(canvas_to_window(&app->ui.canvas, app->ui.canvas.bounds), 1);
    bool fading = stage_is_fading(&app->stage);
    buffer_printf(&report, "window size %d %d\n", size.w, size.h);
    buffer_printf(&report, "window %s\n", fading ? "fading" : "steady");
    buffer_printf(&report, "window %s\n", !fading && art_is_sharp(&app->art) ? "sharp" : "baking");
    buffer_printf(&report, "window %s\n", app->ui.unattended ? "unattended" : "attended");
    buffer_printf(&report, "audio %s\n", app->audio.open ? "open" : "muted");
    stage_describe(&app->stage, &report);
    Hash hash = hash_bytes(buffer_bytes(&report));
    if (hash != app->last_report) {
        app->last_report = hash;
        replace_file(path, buffer_text(&report));
    }
    ARRAY_FREE(&report);
}
