// Hands each changed data file to whatever was made from it.
#include "client/platform/reloader.h"

#include "client/ui/ui_files.h"
#include "common/base/text.h"

static const char ART[] = "art/";

static bool reload_text(const Reloader *reloader, Ui *ui, const char *relative, Errors *errors) {
    char *path = text_format("%s/%s", reloader->own, relative);
    if (!file_exists(path)) {
        free(path);
        path = text_format("%s/%s", reloader->shipped, relative);
    }
    Buffer text = {0};
    bool replaced = file_exists(path) && file_read(path, TEXT_FILE_BYTES_MAX, &text, errors) &&
                    ui_replace_file(ui, relative, (Source){path, buffer_bytes(&text)}, errors);
    ARRAY_FREE(&text);
    free(path);
    return replaced;
}

static void mark_sprites(Ui *ui, const char *image) {
    ARRAY_EACH (sprite, &ui->sprites) {
        for (int32_t frame = 0; frame < (sprite_is_strip(sprite) ? 1 : sprite->frames); frame++) {
            char *file = sprite_file(sprite, frame);
            sprite->stale |= text_equal(file, image);
            free(file);
        }
    }
}

static bool take(const Reloader *reloader, Ui *ui, Paths *changed, Errors *errors) {
    bool replaced = false;
    ARRAY_EACH (relative, changed) {
        if (ui_reads_file(*relative)) {
            replaced |= reload_text(reloader, ui, *relative, errors);
        } else if (strncmp(*relative, ART, strlen(ART)) == 0) {
            mark_sprites(ui, *relative + strlen(ART));
        }
    }
    paths_deinit(changed);
    return replaced;
}

void reloader_open(Reloader *reloader, Ui *ui, const char *shipped, const char *own,
                   Errors *errors) {
    *reloader = (Reloader){.shipped = text_format("%s", shipped), .own = text_format("%s", own)};
    watcher_init(&reloader->watcher);
    Paths found = {0};
    watcher_add(&reloader->watcher, shipped, &found);
    paths_deinit(&found);
    // Only a folder that is there can be watched. If it cannot be made, saving will say so.
    Errors ignored = {0};
    folder_make(own, &ignored);
    errors_deinit(&ignored);
    watcher_add(&reloader->watcher, own, &found);
    take(reloader, ui, &found, errors);
}

bool reloader_poll(Reloader *reloader, Ui *ui, Errors *errors) {
    Paths changed = {0};
    watcher_poll(&reloader->watcher, &changed);
    return take(reloader, ui, &changed, errors);
}

void reloader_close(Reloader *reloader) {
    watcher_deinit(&reloader->watcher);
    free(reloader->shipped);
    free(reloader->own);
}
