// The state folder.
#include "server/io/state.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/replay/replay.h"

static const struct {
    const char *folder;
    const char *ending;
} SHELVES[SHELF_COUNT] = {
    [SHELF_JOURNALS] = {"journals", ".journal"},
    [SHELF_KEYS] = {"keys", ".keys"},
    [SHELF_REPLAYS] = {"replays", REPLAY_ENDING},
    [SHELF_DAMAGED] = {"damaged", ".journal"},
};

char *state_shelf_path(const State *state, Shelf shelf) {
    return text_format("%s/%s", state->folder, SHELVES[shelf].folder);
}

char *state_match_path(const State *state, Shelf shelf, const MatchId *id) {
    return text_format("%s/%s/%s%s", state->folder, SHELVES[shelf].folder, id->text,
                       SHELVES[shelf].ending);
}

bool state_has(const State *state, Shelf shelf, const MatchId *id) {
    char *path = state_match_path(state, shelf, id);
    bool exists = file_exists(path);
    free(path);
    return exists;
}

bool state_remove(const State *state, Shelf shelf, const MatchId *id) {
    char *path = state_match_path(state, shelf, id);
    bool removed = unlink(path) == 0;
    free(path);
    return removed;
}

bool state_sync_shelf(const State *state, Shelf shelf) {
    char *path = state_shelf_path(state, shelf);
    bool synced = folder_sync(path);
    free(path);
    return synced;
}

MatchId state_numbered_id(const State *state, Shelf shelf, const MatchId *id) {
    MatchId numbered;
    unsigned number = 0;
    do {
        snprintf(numbered.text, sizeof numbered.text, "%.28s-%u", id->text, ++number);
    } while (state_has(state, shelf, &numbered));
    return numbered;
}

// A server that is killed while saving leaves one, and as it is hidden nobody would miss the space.
static void remove_drafts(const char *path) {
    DIR *folder = opendir(path);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strncmp(entry->d_name, FILE_DRAFT_START, strlen(FILE_DRAFT_START)) == 0) {
            unlinkat(dirfd(folder), entry->d_name, 0);
        }
    }
    closedir(folder);
}

static bool take_lock(State *state, Errors *errors) {
    char *path = text_format("%s/lock", state->folder);
    state->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, FILE_PRIVATE);
    bool locked = state->lock >= 0 && flock(state->lock, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno == EWOULDBLOCK) {
        errors_add(errors, (Place){state->folder, 0}, "another server is using this state folder");
    } else if (!locked) {
        errors_add(errors, (Place){path, 0}, "cannot lock: %s", strerror(errno));
    }
    free(path);
    return locked;
}

bool state_open(State *state, const char *folder, Errors *errors) {
    *state = (State){text_format("%s", folder), -1};
    bool ok = *folder || errors_add(errors, (Place){"--state", 0}, "the folder's name is empty");
    ok = ok && folder_make(folder, errors) && take_lock(state, errors);
    for (Shelf shelf = 0; ok && shelf < SHELF_COUNT; shelf++) {
        char *path = state_shelf_path(state, shelf);
        ok = folder_make(path, errors);
        remove_drafts(path);
        free(path);
    }
    if (!ok) {
        state_close(state);
        return false;
    }
    folder_sync(folder);
    return true;
}

void state_close(State *state) {
    if (state->lock >= 0) {
        close(state->lock);
    }
    free(state->folder);
    *state = (State){NULL, -1};
}

bool state_list(const State *state, Shelf shelf, MatchIds *ids, Errors *errors) {
    char *folder = state_shelf_path(state, shelf);
    Paths paths = {0};
    bool listed = folder_list(folder, SHELVES[shelf].ending, &paths, errors);
    ARRAY_EACH (path, &paths) {
        (*path)[strlen(*path) - strlen(SHELVES[shelf].ending)] = '\0';
        MatchId id;
        if (TEXT_COPY(id.text, path_name(*path)) && match_id_is_valid(id.text)) {
            ARRAY_PUSH(ids, id);
        }
    }
    paths_deinit(&paths);
    free(folder);
    return listed;
}
