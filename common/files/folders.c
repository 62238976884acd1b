// The data folder and the XDG folders.
#include "common/files/folders.h"

#include <limits.h>
#include <uv.h>

#include "common/base/text.h"
#include "common/files/files.h"

char *folders_data(const char *relative) {
    char program[PATH_MAX] = "";
    uv_exepath(program, &(size_t){sizeof program});
    char *folder = path_folder(program);
    char *beside = text_format("%s/data", folder);
    char *data = realpath(beside, NULL);
    char *prefix = path_folder(folder);
    char *path = data ? text_format("%s/%s", data, relative)
                      : text_format("%s/share/breakwater/%s", prefix, relative);
    free(prefix);
    free(data);
    free(beside);
    free(folder);
    return path;
}

static char *user_path(const char *variable, const char *in_home, const char *relative) {
    const char *chosen = getenv(variable);
    if (chosen && chosen[0] == '/') {
        return text_format("%s/breakwater/%s", chosen, relative);
    }
    char home[PATH_MAX] = ".";
    uv_os_homedir(home, &(size_t){sizeof home});
    return text_format("%s/%s/breakwater/%s", home, in_home, relative);
}

char *folders_state(const char *relative) {
    return user_path("XDG_STATE_HOME", ".local/state", relative);
}

char *folders_own_data(const char *relative) {
    return user_path("XDG_DATA_HOME", ".local/share", relative);
}

char *folders_config(const char *relative) {
    return user_path("XDG_CONFIG_HOME", ".config", relative);
}
