// Reading, writing and locking the files of cards.
#include "client/platform/card_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/files/folders.h"

#define CARD_ENDING ".card"

enum {
    CARD_BYTES_MAX = 4096
};

static const char *const FOLDERS[CARD_KIND_COUNT] = {
    [CARD_TICKET] = "player/tickets",
    [CARD_BEST] = "player/best",
    [CARD_SERVER] = "player/servers",
};

void card_files_open(CardFiles *files) {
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

void card_files_close(CardFiles *files) {
    if (files->lock >= 0) {
        close(files->lock);
    }
}

static struct flock lock_for(const Card *ticket) {
    return (struct flock){.l_type = F_WRLCK, .l_start = (off_t)(card_id(ticket) >> 2), .l_len = 1};
}

static bool is_held_elsewhere(const CardFiles *files, const Card *card) {
    struct flock lock = lock_for(card);
    return fcntl(files->lock, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

bool card_files_hold(const CardFiles *files, const Card *ticket) {
    fcntl(files->lock, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK});
    if (!ticket) {
        return true;
    }
    struct flock lock = lock_for(ticket);
    return fcntl(files->lock, F_OFD_SETLK, &lock) == 0 || !is_held_elsewhere(files, ticket);
}

static char *path_of(const Card *card) {
    char *folder = folders_state(FOLDERS[card->kind]);
    char *path = text_format("%s/%s" CARD_ENDING, folder, hash_format(card_id(card)).text);
    free(folder);
    return path;
}

static bool load(const char *path, CardKind kind, Card *card) {
    Buffer bytes = {0};
    Errors errors = {0};
    bool valid = file_read(path, CARD_BYTES_MAX, &bytes, &errors) &&
                 card_read(buffer_bytes(&bytes), card) && card->kind == kind;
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

void card_files_list(const CardFiles *files, CardKind kind, Cards *cards) {
    char *folder = folders_state(FOLDERS[kind]);
    Paths paths = {0};
    Errors errors = {0};
    folder_list(folder, CARD_ENDING, &paths, &errors);
    if (paths.count > 0) {
        qsort(paths.items, paths.count, sizeof *paths.items, newest_first);
    }
    cards->count = 0;
    ARRAY_EACH (path, &paths) {
        Card card;
        if (load(*path, kind, &card) && !is_held_elsewhere(files, &card)) {
            ARRAY_PUSH(cards, card);
        }
    }
    errors_deinit(&errors);
    paths_deinit(&paths);
    free(folder);
}

bool card_file_find(Card *card) {
    char *path = path_of(card);
    Card saved;
    bool found = load(path, card->kind, &saved);
    if (found) {
        *card = saved;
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

bool card_file_save(const Card *card, Errors *errors) {
    char *path = path_of(card);
    Buffer bytes = {0};
    card_write(card, &bytes);
    bool saved = private_file_save(path, buffer_bytes(&bytes), errors);
    ARRAY_FREE(&bytes);
    free(path);
    return saved;
}

void card_file_forget(const Card *card) {
    char *path = path_of(card);
    unlink(path);
    free(path);
}
