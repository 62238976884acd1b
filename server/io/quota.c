// Measuring the state folder, and pruning it.
#include "server/io/quota.h"

#include <errno.h>
#include <sys/stat.h>

#include "common/base/number.h"
#include "common/files/files.h"
#include "server/io/clock.h"

enum {
    BLOCK_BYTES = 512,
    // Pruning keeps the folder below this share of the cap, so that no room has to be refused.
    PRUNE_PERCENT = 90,
    // A rest in proportion to the files keeps the cost small. A full server looks more often.
    FILES_PER_REST_MS = 1,
    FILES_PER_REST_MS_WHEN_FULL = 20,
    // With more room than a core can fill in this time, there is no hurry.
    ROOMY_BYTES = 1 << 30,
    ROOMY_REST_MS = 10 * MS_PER_SECOND,
};

// What it takes of the disk, or its length if that is more.
static uint64_t size_of(const char *path) {
    struct stat status;
    if (lstat(path, &status) < 0) {
        return 0;
    }
    off_t taken = status.st_blocks * BLOCK_BYTES;
    return (uint64_t)(taken > status.st_size ? taken : status.st_size);
}

static void measure(StorageSurvey *survey) {
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++) {
        char *folder = state_shelf_path(survey->disk->state, shelf);
        Paths paths = {0};
        folder_list(folder, "", &paths, &survey->errors);
        ARRAY_EACH (path, &paths) {
            survey->bytes += size_of(*path);
        }
        survey->files += paths.count;
        paths_deinit(&paths);
        free(folder);
    }
}

static uint64_t size_on(const State *state, Shelf shelf, const MatchId *id) {
    char *path = state_match_path(state, shelf, id);
    uint64_t size = size_of(path);
    free(path);
    return size;
}

// One whose journal is still there is being archived.
static bool delete_replay(Disk *disk, const MatchId *id, Errors *errors) {
    return !state_has(disk->state, SHELF_JOURNALS, id) &&
           (state_remove(disk->state, SHELF_REPLAYS, id) ||
            (errno != ENOENT &&
             errors_add(errors, (Place){id->text, 0}, "cannot prune: %s", strerror(errno))));
}

static const struct {
    bool (*take)(Disk *disk, const MatchId *id, Errors *errors);
    Shelf shelf;
    const char *event;
} PRUNINGS[PRUNING_COUNT] = {
    [PRUNING_JOURNALS] = {disk_delete_if_abandoned, SHELF_JOURNALS, "journals_pruned"},
    [PRUNING_REPLAYS] = {delete_replay, SHELF_REPLAYS, "replays_pruned"},
};

static bool needs_pruning(const StorageSurvey *survey) {
    return survey->rule.prune && survey->rule.cap_bytes > 0 &&
           survey->bytes > survey->rule.cap_bytes / PERCENT * PRUNE_PERCENT;
}

// The oldest matches first, each with its keys.
static void prune(StorageSurvey *survey, Pruning pruning) {
    const State *state = survey->disk->state;
    Shelf shelf = PRUNINGS[pruning].shelf;
    MatchIds ids = {0};
    state_list(state, shelf, &ids, &survey->errors);
    for (size_t i = 0; i < ids.count && needs_pruning(survey); i++) {
        const MatchId *id = &ids.items[i];
        uint64_t size = size_on(state, shelf, id) + size_on(state, SHELF_KEYS, id);
        if (PRUNINGS[pruning].take(survey->disk, id, &survey->errors)) {
            state_remove(state, SHELF_KEYS, id);
            survey->bytes -= size < survey->bytes ? size : survey->bytes;
            ARRAY_PUSH(&survey->pruned[pruning], *id);
        }
    }
    ARRAY_FREE(&ids);
}

static void run_survey(uv_work_t *work) {
    StorageSurvey *survey = CONTAINER_OF(work, StorageSurvey, work);
    measure(survey);
    for (Pruning pruning = 0; pruning < PRUNING_COUNT && needs_pruning(survey); pruning++) {
        prune(survey, pruning);
    }
}

static void report(StorageSurvey *survey, bool full) {
    Lobby *lobby = survey->disk->chores.lobby;
    services_log_errors(lobby->services, (LogEvent){LOG_ERROR, .name = "storage_fails"},
                        &survey->errors);
    errors_deinit(&survey->errors);
    for (Pruning pruning = 0; pruning < PRUNING_COUNT; pruning++) {
        if (survey->pruned[pruning].count > 0) {
            NumberText count = number_format((int64_t)survey->pruned[pruning].count, 0);
            lobby_log(lobby, (LogEvent){LOG_INFO, PRUNINGS[pruning].event, .detail = count.text});
        }
        ARRAY_FREE(&survey->pruned[pruning]);
    }
    if (full && !survey->disk->at_cap) {
        lobby_log(lobby, (LogEvent){LOG_ERROR, "storage_full",
                                    .detail = "delete replays, raise max_storage or set prune"});
    } else if (!full && survey->disk->at_cap) {
        lobby_log(lobby, (LogEvent){LOG_INFO, .name = "storage_free"});
    }
}

static void after_survey(uv_work_t *work, int status) {
    (void)status;
    Quota *quota = CONTAINER_OF(work, Quota, survey.work);
    StorageSurvey *survey = &quota->survey;
    bool full = quota->rule.cap_bytes > 0 && survey->bytes >= quota->rule.cap_bytes;
    lobby_forget(survey->disk->chores.lobby, &survey->pruned[PRUNING_JOURNALS]);
    quota->replays_pruned += survey->pruned[PRUNING_REPLAYS].count;
    report(survey, full);
    survey->disk->at_cap = full;
    quota->used_bytes = survey->bytes;
    quota->due_ms =
        clock_now_ms() + survey->files / (full ? FILES_PER_REST_MS_WHEN_FULL : FILES_PER_REST_MS);
}

void quota_start(Quota *quota, Disk *disk, QuotaRule rule) {
    *quota = (Quota){rule, .survey = {.disk = disk, .rule = rule}};
    run_survey(&quota->survey.work);
    after_survey(&quota->survey.work, 0);
}

void quota_tend(Quota *quota) {
    uint64_t now_ms = clock_now_ms();
    bool is_roomy = quota->used_bytes + ROOMY_BYTES < quota->rule.cap_bytes;
    if (now_ms >= quota->due_ms && (!is_roomy || now_ms - quota->due_ms >= ROOMY_REST_MS)) {
        Disk *disk = quota->survey.disk;
        quota->due_ms = UINT64_MAX;
        quota->survey = (StorageSurvey){.disk = disk, .rule = quota->rule};
        uv_queue_work(disk->chores.loop, &quota->survey.work, run_survey, after_survey);
    }
}
