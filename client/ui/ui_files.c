// Hands each file to its reader. A changed one is read with the last good text of its fellows.
#include "client/ui/ui_files.h"

#include <fnmatch.h>

#include "common/base/text.h"

typedef bool FileReader(Ui *ui, const char *relative, Source source, Errors *errors);

static void keep_file(Ui *ui, const char *relative, Bytes text) {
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

// What lies between the first slash and the last `end`: a layout's name, or a language's code.
static void copy_name(char *name, size_t size, const char *relative, char end) {
    const char *start = strchr(relative, '/') + 1;
    snprintf(name, size, "%.*s", (int)(strrchr(start, end) - start), start);
}

static bool add_sprites(Ui *ui, const char *relative, Source source, Errors *errors) {
    (void)relative;
    return sprites_read(&ui->sprites, source, errors);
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

static bool replace_layout(Ui *ui, const char *relative, Source source, Errors *errors) {
    Layout fresh = {0};
    copy_name(fresh.name, sizeof fresh.name, relative, '.');
    if (!layout_read(&fresh, source, errors)) {
        layout_deinit(&fresh);
        return false;
    }
    const Layout *old = ui_layout(ui, fresh.name);
    if (old) {
        Layout *slot = &ui->layouts.items[old - ui->layouts.items];
        layout_deinit(slot);
        *slot = fresh;
    } else {
        ARRAY_PUSH(&ui->layouts, fresh);
    }
    return true;
}

// It is added if it is new.
static Language *language_of(Ui *ui, const char *relative) {
    Language empty = {0};
    copy_name(empty.code, sizeof empty.code, relative, '/');
    if (!ui_language(ui, empty.code)) {
        ARRAY_PUSH(&ui->languages, empty);
    }
    return &ui->languages.items[ui_language(ui, empty.code) - ui->languages.items];
}

static bool add_strings(Ui *ui, const char *relative, Source source, Errors *errors) {
    return language_read(language_of(ui, relative), source, errors);
}

static bool replace_strings(Ui *ui, const char *relative, Source source, Errors *errors) {
    Language fresh = {0};
    ARRAY_EACH (file, &ui->files) {
        if (is_fellow(file, relative)) {
            language_read(&fresh, source_of(file), errors);
        }
    }
    if (!language_read(&fresh, source, errors)) {
        language_deinit(&fresh);
        return false;
    }
    Language *language = language_of(ui, relative);
    language_deinit(language);
    language->strings = fresh.strings;
    return true;
}

typedef struct {
    const char *pattern;
    FileReader *add, *replace;
} UiFileKind;

static const UiFileKind KINDS[] = {
    {"art/*.ini", add_sprites, replace_sprites},
    {"layouts/*.ini", replace_layout, replace_layout},
    {"languages/*/*.ini", add_strings, replace_strings},
};

static const UiFileKind *kind_of(const char *relative) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (fnmatch(KINDS[i].pattern, relative, FNM_PATHNAME) == 0) {
            return &KINDS[i];
        }
    }
    return NULL;
}

bool ui_reads_file(const char *relative) {
    return kind_of(relative) != NULL;
}

void ui_add_file(Ui *ui, const char *relative, Source source, Errors *errors) {
    kind_of(relative)->add(ui, relative, source, errors);
    keep_file(ui, relative, source.bytes);
}

bool ui_replace_file(Ui *ui, const char *relative, Source source, Errors *errors) {
    bool ok = kind_of(relative)->replace(ui, relative, source, errors);
    if (ok) {
        keep_file(ui, relative, source.bytes);
    }
    return ok;
}
