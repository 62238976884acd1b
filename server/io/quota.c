// Measuring the state folder, and choosing what gives way when it is nearly full.
#include "server/io/quota.h"

#include <errno.h>
#include <sys/stat.h>

#include "common/base/number.h"
#include "common/files/files.h"
#include "server/io/abandoned.h"
#include "server/io/clock.h"

enum {
    BLOCK_BYTES = 512,
    HOURS_PER_DAY = 24,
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

static uint64_t size_of_match(const State *state, Shelf shelf, const MatchId *id) {
    char *path = state_match_path(state, shelf, id);
    char *keys = state_match_path(state, SHELF_KEYS, id);
    uint64_t size = size_of(path) + size_of(keys);
    free(keys);
    free(path);
    return size;
}

// One whose journal is still there is being archived.
static bool delete_replay(Disk *disk, const MatchId *id, int32_t idle_hours, Errors *errors) {
    (void)idle_hours;
    if (state_has(disk->state, SHELF_JOURNALS, id)) {
        return false;
    }
    if (!state_remove(disk->state, SHELF_REPLAYS, id)) {
        return errno != ENOENT &&
               errors_add(errors, (Place){id->text, 0}, "cannot prune: %s", strerror(errno));
    }
    state_remove(disk->state, SHELF_KEYS, id);
    return true;
}

static const struct {
    bool (*make)(Disk *disk, const MatchId *id, int32_t idle_hours, Errors *errors);
    Shelf shelf;
    bool needs_prune;
    const char *event;
} SAVINGS[SAVING_COUNT] = {
    [SAVING_TRIM_JOURNAL] = {abandoned_trim, SHELF_JOURNALS, false, "journals_trimmed"},
    [SAVING_DELETE_JOURNAL] = {abandoned_delete, SHELF_JOURNALS, true, "journals_pruned"},
    [SAVING_DELETE_REPLAY] = {delete_replay, SHELF_REPLAYS, true, "replays_pruned"},
};

// It takes the oldest matches first, for as long as the folder is past that share of the cap.
typedef struct {
    int32_t past_percent;
    Saving saving;
    int32_t idle_hours;
} Remedy;

// What will be missed least comes first.
static const Remedy REMEDIES[] = {
    {90, SAVING_TRIM_JOURNAL, 14 * HOURS_PER_DAY},
    {90, SAVING_DELETE_JOURNAL, 90 * HOURS_PER_DAY},
    {90, SAVING_DELETE_REPLAY, 0},
    {95, SAVING_TRIM_JOURNAL, 1},
};

static bool is_called_for(const StorageSurvey *survey, const Remedy *remedy) {
    return survey->rule.cap_bytes > 0 &&
           (survey->rule.prune || !SAVINGS[remedy->saving].needs_prune) &&
           survey->bytes > survey->rule.cap_bytes / PERCENT * (uint64_t)remedy->past_percent;
}

static void apply(StorageSurvey *survey, const Remedy *remedy) {
    const State *state = survey->disk->state;
    Shelf shelf = SAVINGS[remedy->saving].shelf;
    MatchIds ids = {0};
    state_list(state, shelf, &ids, &survey->errors);
    for (size_t i = 0; i < ids.count && is_called_for(survey, remedy); i++) {
        const MatchId *id = &ids.items[i];
        uint64_t before = size_of_match(state, shelf, id);
        if (SAVINGS[remedy->saving].make(survey->disk, id, remedy->idle_hours, &survey->errors)) {
            survey->bytes -= before < survey->bytes ? before : survey->bytes;
            survey->bytes += size_of_match(state, shelf, id);
            ARRAY_PUSH(&survey->saved_on[remedy->saving], *id);
        }
    }
    ARRAY_FREE(&ids);
}

static void run_survey(uv_work_t *work) {
    StorageSurvey *survey = CONTAINER_OF(work, StorageSurvey, work);
    measure(survey);
    for (const Remedy *remedy = REMEDIES; remedy < REMEDIES + COUNT_OF(REMEDIES); remedy++) {
        if (is_called_for(survey, remedy)) {
            apply(survey, remedy);
        }
    }
}

static void report(StorageSurvey *survey, bool full) {
    Lobby *lobby = survey->disk->chores.lobby;
    services_log_errors(lobby->services, (LogEvent){LOG_ERROR, .name = "storage_fails"},
                        &survey->errors);
    errors_deinit(&survey->errors);
    for (Saving saving = 0; saving < SAVING_COUNT; saving++) {
        if (survey->saved_on[saving].count > 0) {
            NumberText count = number_format((int64_t)survey->saved_on[saving].count, 0);
            lobby_log(lobby, (LogEvent){LOG_INFO, SAVINGS[saving].event, .detail = count.text});
        }
        ARRAY_FREE(&survey->saved_on[saving]);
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
    lobby_forget(survey->disk->chores.lobby, &survey->saved_on[SAVING_DELETE_JOURNAL]);
    quota->replays_pruned += survey->saved_on[SAVING_DELETE_REPLAY].count;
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
