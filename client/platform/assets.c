// Walks the data folder and hands each file to its reader.
#include "client/platform/assets.h"

#include "client/ui/ui_files.h"
#include "common/base/text.h"
#include "common/files/files.h"

#define ENDING ".ini"

typedef void Reader(Ui *ui, Source source, Errors *errors);

static void read_sprites(Ui *ui, Source source, Errors *errors) {
    sprites_read(&ui->sprites, source, errors);
}

static void read_layout(Ui *ui, Source source, Errors *errors) {
    const char *name = path_name(source.name);
    Layout layout = {0};
    snprintf(layout.name, sizeof layout.name, "%.*s", (int)(strlen(name) - strlen(ENDING)), name);
    layout_read(&layout, source, errors);
    ARRAY_PUSH(&ui->layouts, layout);
}

static void read_strings(Ui *ui, Source source, Errors *errors) {
    language_read(&ui->languages.items[ui->languages.count - 1], source, errors);
}

static Paths list(const char *folder, const char *name, const char *ending, Errors *errors) {
    char *path = text_format("%s/%s", folder, name);
    Paths paths = {0};
    folder_list(path, ending, &paths, errors);
    free(path);
    return paths;
}

static void read_each(Ui *ui, const char *folder, Paths paths, Reader *read, Errors *errors) {
    ARRAY_EACH (path, &paths) {
        Buffer text = {0};
        if (file_read(*path, TEXT_FILE_BYTES_MAX, &text, errors)) {
            read(ui, (Source){*path, buffer_bytes(&text)}, errors);
            ui_keep_file(ui, *path + strlen(folder) + 1, buffer_bytes(&text));
        }
        ARRAY_FREE(&text);
    }
    paths_deinit(&paths);
}

bool assets_read(Ui *ui, const char *folder, Errors *errors) {
    size_t errors_before = errors->count;
    read_each(ui, folder, list(folder, "art", ENDING, errors), read_sprites, errors);
    read_each(ui, folder, list(folder, "layouts", ENDING, errors), read_layout, errors);
    Paths languages = list(folder, "languages", "", errors);
    ARRAY_EACH (path, &languages) {
        char *parent = path_folder(*path);
        Language language = {0};
        TEXT_COPY(language.code, path_name(*path));
        ARRAY_PUSH(&ui->languages, language);
        read_each(ui, folder, list(parent, path_name(*path), ENDING, errors), read_strings, errors);
        free(parent);
    }
    paths_deinit(&languages);
    return errors->count == errors_before;
}
