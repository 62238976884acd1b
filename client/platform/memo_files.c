// Reading, writing and locking the files of memos.
#include "client/platform/memo_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/files/folders.h"

#define MEMO_ENDING ".card" // Players have such files, so this never changes.

enum {
    MEMO_BYTES_MAX = 4096
};

static const char *const FOLDERS[MEMO_KIND_COUNT] = {
    [MEMO_TICKET] = "player/tickets",
    [MEMO_BEST] = "player/best",
    [MEMO_SERVER] = "player/servers",
};

void memo_files_open(MemoFiles *files) {
    char *folder = folders_state("player");
    char *path = text_format("%s/lock", folder);
    // If this fails then so will each save, and that is reported.
    Errors errors = {0};
    folder_make(folder, &errors);
    files->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, FILE_PRIVATE);
    errors_deinit(&errors);
    free(path);
    free(folder);
}

void memo_files_close(MemoFiles *files) {
    if (files->lock >= 0) {
        close(files->lock);
    }
}

static struct flock lock_for(const Memo *ticket) {
    return (struct flock){.l_type = F_WRLCK, .l_start = (off_t)(memo_id(ticket) >> 2), .l_len = 1};
}

static bool is_held_elsewhere(const MemoFiles *files, const Memo *memo) {
    struct flock lock = lock_for(memo);
    return fcntl(files->lock, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

bool memo_files_hold(const MemoFiles *files, const Memo *ticket) {
    fcntl(files->lock, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
    if (!ticket) {
        return true;
    }
    struct flock lock = lock_for(ticket);
    return fcntl(files->lock, F_OFD_SETLK, &lock) == 0 || !is_held_elsewhere(files, ticket);
}

static char *path_of(const Memo *memo) {
    char *folder = folders_state(FOLDERS[memo->kind]);
    char *path = text_format("%s/%s" MEMO_ENDING, folder, hash_format(memo_id(memo)).text);
    free(folder);
    return path;
}

static bool load(const char *path, MemoKind kind, Memo *memo) {
    Buffer bytes = {0};
    Errors errors = {0};
    bool valid = file_read(path, MEMO_BYTES_MAX, &bytes, &errors) &&
                 memo_read(buffer_bytes(&bytes), memo) && memo->kind == kind;
    errors_deinit(&errors);
    ARRAY_FREE(&bytes);
    return valid;
}

static double saved_at_s(const char *path) {
    struct stat status = {0};
    stat(path, &status);
    return (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec / 1e9;
}

static int newest_first(const void *a, const void *b) {
    double a_s = saved_at_s(*(char *const *)a);
    double b_s = saved_at_s(*(char *const *)b);
    return (a_s < b_s) - (a_s > b_s);
}

void memo_files_list(const MemoFiles *files, MemoKind kind, Memos *memos) {
    char *folder = folders_state(FOLDERS[kind]);
    Paths paths = {0};
    Errors errors = {0};
    folder_list(folder, MEMO_ENDING, &paths, &errors);
    if (paths.count > 0) {
        qsort(paths.items, paths.count, sizeof *paths.items, newest_first);
    }
    memos->count = 0;
    ARRAY_EACH (path, &paths) {
        Memo memo;
        if (load(*path, kind, &memo) && !is_held_elsewhere(files, &memo)) {
            ARRAY_PUSH(memos, memo);
        }
    }
    errors_deinit(&errors);
    paths_deinit(&paths);
    free(folder);
}

bool memo_file_find(Memo *memo) {
    char *path = path_of(memo);
    Memo saved;
    bool found = load(path, memo->kind, &saved);
    if (found) {
        *memo = saved;
    }
    free(path);
    return found;
}

bool private_file_save(const char *path, Bytes bytes, Errors *errors) {
    char *folder = path_folder(path);
    bool saved = folder_make(folder, errors) && file_save(path, bytes, FILE_PRIVATE, errors);
    free(folder);
    return saved;
}

bool memo_file_save(const Memo *memo, Errors *errors) {
    char *path = path_of(memo);
    Buffer bytes = {0};
    memo_write(memo, &bytes);
    bool saved = private_file_save(path, buffer_bytes(&bytes), errors);
    ARRAY_FREE(&bytes);
    free(path);
    return saved;
}

void memo_file_forget(const Memo *memo) {
    char *path = path_of(memo);
    unlink(path);
    free(path);
}
