// Whole files and folders.
#include "common/files/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"

enum {
    READ_BYTES = 64 * 1024
};

static bool fail(const char *path, const char *action, Errors *errors) {
    return errors_add(errors, (Place){path, 0}, "cannot %s: %s", action, strerror(errno));
}

bool file_read(const char *path, size_t size_max, Buffer *out, Errors *errors) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return fail(path, "open", errors);
    }
    size_t start = out->count;
    while (!feof(file) && !ferror(file) && out->count - start <= size_max) {
        ARRAY_RESERVE(out, READ_BYTES);
        out->count += fread(out->items + out->count, 1, READ_BYTES, file);
    }
    bool ok = !ferror(file) || fail(path, "read", errors);
    fclose(file);
    if (out->count - start > size_max) {
        return errors_add(errors, (Place){path, 0}, "the file is larger than %zu bytes", size_max);
    }
    return ok;
}

bool file_write_at(int descriptor, Bytes bytes, off_t offset) {
    while (bytes.size > 0) {
        ssize_t written = TEMP_FAILURE_RETRY(pwrite(descriptor, bytes.data, bytes.size, offset));
        if (written < 0) {
            return false;
        }
        bytes = bytes_from(bytes, (size_t)written);
        offset += written;
    }
    return true;
}

bool file_save(const char *path, Bytes bytes, FileAccess access, Errors *errors) {
    struct stat existing;
    if (stat(path, &existing) == 0 && !S_ISREG(existing.st_mode)) {
        return errors_add(errors, (Place){path, 0}, "cannot save: this is not a regular file");
    }
    char *folder = path_folder(path);
    char *draft = text_format("%s/" FILE_DRAFT_START "XXXXXX", folder);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    bool saved = descriptor >= 0 && fchmod(descriptor, access) == 0 &&
                 file_write_at(descriptor, bytes, 0) && fsync(descriptor) == 0 &&
                 rename(draft, path) == 0 && folder_sync(folder);
    if (!saved) {
        fail(path, "save", errors);
        unlink(draft);
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
    free(draft);
    free(folder);
    return saved;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool folder_make(const char *path, Errors *errors) {
    char *part = text_format("%s/", path);
    bool ok = true;
    for (char *slash = part; ok && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ok = mkdir(part, S_IRWXU) == 0 || errno == EEXIST || fail(part, "make the folder", errors);
        *slash = '/';
    }
    free(part);
    return ok;
}

bool folder_sync(const char *path) {
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool synced = fsync(descriptor) == 0;
    close(descriptor);
    return synced;
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool folder_list(const char *path, const char *ending, Paths *paths, Errors *errors) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, compare_names);
    if (count < 0) {
        return fail(path, "open the folder", errors);
    }
    const char *slash = text_ends_with(path, "/") ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (name[0] != '.' && text_ends_with(name, ending)) {
            ARRAY_PUSH(paths, text_format("%s%s%s", path, slash, name));
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

void paths_deinit(Paths *paths) {
    ARRAY_EACH (path, paths) {
        free(*path);
    }
    ARRAY_FREE(paths);
}

bool path_is_same(const char *path, const char *other) {
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_stem(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return text_format("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)),
                       name);
}

char *path_folder(const char *path) {
    char *copy = text_format("%s", path);
    char *folder = text_format("%s", dirname(copy));
    free(copy);
    return folder;
}
