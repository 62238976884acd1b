// Walks the data folder for the interface's text files.
#include "client/platform/assets.h"

#include "client/ui/ui_files.h"
#include "common/base/text.h"
#include "common/files/files.h"

static void list(const char *folder, const char *name, const char *ending, Paths *paths,
                 Errors *errors) {
    char *path = text_format("%s/%s", folder, name);
    folder_list(path, ending, paths, errors);
    free(path);
}

bool assets_read(Ui *ui, const char *folder, Errors *errors) {
    size_t errors_before = errors->count;
    Paths files = {0};
    Paths languages = {0};
    list(folder, "art", ".ini", &files, errors);
    list(folder, "layouts", ".ini", &files, errors);
    list(folder, "languages", "", &languages, errors);
    ARRAY_EACH (language, &languages) {
        folder_list(*language, ".ini", &files, errors);
    }
    ARRAY_EACH (path, &files) {
        Buffer text = {0};
        if (file_read(*path, TEXT_FILE_BYTES_MAX, &text, errors)) {
            ui_add_file(ui, *path + strlen(folder) + 1, (Source){*path, buffer_bytes(&text)},
                        errors);
        }
        ARRAY_FREE(&text);
    }
    paths_deinit(&languages);
    paths_deinit(&files);
    return errors->count == errors_before;
}
