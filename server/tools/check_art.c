// Finding the SVG files to check.
#include "server/tools/check_art.h"

#include <sys/stat.h>

#include "common/base/text.h"
#include "common/content/svg.h"
#include "common/files/files.h"
#include "common/files/folders.h"

static void check_file(const char *path, Errors *errors) {
    Buffer bytes = {0};
    if (file_read(path, SVG_BYTES_MAX, &bytes, errors)) {
        svg_check((Source){path, buffer_bytes(&bytes)}, errors);
    }
    ARRAY_FREE(&bytes);
}

bool check_art(PackPaths paths, Errors *errors) {
    size_t errors_before = errors->count;
    Paths found = {0};
    // The slashes let these be links; below them, links to folders are not followed.
    if (paths.folder) {
        ARRAY_PUSH(&found, text_format("%s/art/", paths.folder));
    } else if (!paths.map && !paths.waves) {
        ARRAY_PUSH(&found, folders_data("art/"));
        ARRAY_PUSH(&found, folders_own_data("art/"));
    }
    for (size_t i = 0; i < found.count; i++) {
        const char *path = found.items[i];
        struct stat status;
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            folder_list(path, "", &found, errors);
        } else if (text_ends_with(path, ".svg") || text_ends_with(path, ".SVG")) {
            check_file(path, errors);
        }
    }
    paths_deinit(&found);
    return errors->count == errors_before;
}
