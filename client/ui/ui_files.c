// Reads a changed file along with the last good text of its fellows, and swaps the result in.
#include "client/ui/ui_files.h"

#include "common/base/text.h"

void ui_keep_file(Ui *ui, const char *relative, Bytes text) {
    ARRAY_EACH (file, &ui->files) {
        if (text_equal(file->relative, relative)) {
            file->text.count = 0;
            buffer_append(&file->text, text);
            return;
        }
    }
    UiFile file = {.relative = text_format("%s", relative)};
    buffer_append(&file.text, text);
    ARRAY_PUSH(&ui->files, file);
}

// Whether it is another file of the same folder.
static bool is_fellow(const UiFile *file, const char *relative) {
    size_t folder = (size_t)(strrchr(relative, '/') - relative) + 1;
    return strncmp(file->relative, relative, folder) == 0 && !text_equal(file->relative, relative);
}

static Source source_of(const UiFile *file) {
    return (Source){file->relative, buffer_bytes(&file->text)};
}

static bool replace_sprites(Ui *ui, const char *relative, Source source, Errors *errors) {
    Sprites fresh = {0};
    ARRAY_EACH (file, &ui->files) {
        if (is_fellow(file, relative)) {
            sprites_read(&fresh, source_of(file), errors);
        }
    }
    bool ok = sprites_read(&fresh, source, errors) &&
              (sprites_update(&ui->sprites, &fresh) ||
               errors_add(errors, (Place){source.name, 0}, "more than %d sprites are new",
                          SPRITES_ADDED_MAX));
    ARRAY_FREE(&fresh);
    return ok;
}

static bool replace_layout(Ui *ui, const char *name, Source source, Errors *errors) {
    Layout fresh = {0};
    TEXT_COPY(fresh.name, name);
    if (!layout_read(&fresh, source, errors)) {
        layout_deinit(&fresh);
        return false;
    }
    const Layout *old = ui_layout(ui, name);
    if (old) {
        Layout *slot = &ui->layouts.items[old - ui->layouts.items];
        layout_deinit(slot);
        *slot = fresh;
    } else {
        ARRAY_PUSH(&ui->layouts, fresh);
    }
    return true;
}

static bool replace_strings(Ui *ui, const char *code, const char *relative, Source source,
                            Errors *errors) {
    Language fresh = {0};
    TEXT_COPY(fresh.code, code);
    ARRAY_EACH (file, &ui->files) {
        if (is_fellow(file, relative)) {
            language_read(&fresh, source_of(file), errors);
        }
    }
    if (!language_read(&fresh, source, errors)) {
        language_deinit(&fresh);
        return false;
    }
    const Language *old = ui_language(ui, code);
    if (old) {
        Language *slot = &ui->languages.items[old - ui->languages.items];
        language_deinit(slot);
        *slot = fresh;
    } else {
        ARRAY_PUSH(&ui->languages, fresh);
    }
    return true;
}

bool ui_replace_file(Ui *ui, const char *relative, Source source, Errors *errors) {
    LayoutName name;
    bool ok;
    if (sscanf(relative, "layouts/%47[^.]", name) == 1) {
        ok = replace_layout(ui, name, source, errors);
    } else if (sscanf(relative, "languages/%15[^/]", name) == 1) {
        ok = replace_strings(ui, name, relative, source, errors);
    } else {
        ok = replace_sprites(ui, relative, source, errors);
    }
    if (ok) {
        ui_keep_file(ui, relative, source.bytes);
    }
    return ok;
}
