// Measuring and pruning the state folder.
#include "server/io/quota.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/number.h"
#include "common/files/files.h"
#include "server/io/clock.h"

enum {
    BLOCK_BYTES = 512,
    // A rest in proportion to the files keeps the cost small. A full server looks more often.
    FILES_PER_REST_MS = 1,
    FILES_PER_REST_MS_WHEN_FULL = 20,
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

static void measure(StorageSurvey *survey, const State *state) {
    for (Shelf shelf = 0; shelf < SHELF_COUNT; shelf++) {
        char *folder = state_shelf_path(state, shelf);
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

static bool delete_file(StorageSurvey *survey, const State *state, Shelf shelf, const MatchId *id) {
    char *path = state_match_path(state, shelf, id);
    uint64_t size = size_of(path);
    bool deleted = unlink(path) == 0;
    if (deleted) {
        survey->bytes -= size < survey->bytes ? size : survey->bytes;
    } else if (errno != ENOENT) {
        errors_add(&survey->errors, (Place){path, 0}, "cannot prune: %s", strerror(errno));
    }
    free(path);
    return deleted;
}

static bool needs_pruning(const StorageSurvey *survey) {
    return survey->rule.prune && survey->rule.cap_bytes > 0 &&
           survey->bytes > survey->rule.cap_bytes / PERCENT * PRUNE_PERCENT;
}

static void prune(StorageSurvey *survey, const State *state) {
    MatchIds ids = {0};
    state_list(state, SHELF_REPLAYS, &ids, &survey->errors);
    for (size_t i = 0; i < ids.count && needs_pruning(survey); i++) {
        const MatchId *id = &ids.items[i];
        char *journal = state_match_path(state, SHELF_JOURNALS, id);
        if (!file_exists(journal) && delete_file(survey, state, SHELF_REPLAYS, id)) {
            delete_file(survey, state, SHELF_KEYS, id);
            survey->pruned++;
        }
        free(journal);
    }
    ARRAY_FREE(&ids);
}

static void run_survey(uv_work_t *work) {
    Quota *quota = CONTAINER_OF(work, Quota, survey.work);
    measure(&quota->survey, quota->disk->state);
    if (needs_pruning(&quota->survey)) {
        prune(&quota->survey, quota->disk->state);
    }
}

static void after_survey(uv_work_t *work, int status) {
    (void)status;
    Quota *quota = CONTAINER_OF(work, Quota, survey.work);
    StorageSurvey *survey = &quota->survey;
    Lobby *lobby = quota->disk->chores.lobby;
    bool full = quota->rule.cap_bytes > 0 && survey->bytes >= quota->rule.cap_bytes;
    services_log_errors(lobby->services, (LogEvent){LOG_ERROR, .name = "storage_fails"},
                        &survey->errors);
    errors_deinit(&survey->errors);
    if (survey->pruned > 0) {
        NumberText count = number_format((int64_t)survey->pruned, 0);
        lobby_log(lobby, (LogEvent){LOG_INFO, "replays_pruned", .detail = count.text});
    }
    if (full && !quota->disk->at_cap) {
        lobby_log(lobby, (LogEvent){LOG_ERROR, "storage_full",
                                    .detail = "delete replays, raise max_storage or set prune"});
    } else if (!full && quota->disk->at_cap) {
        lobby_log(lobby, (LogEvent){LOG_INFO, .name = "storage_free"});
    }
    quota->disk->at_cap = full;
    quota->used_bytes = survey->bytes;
    quota->replays_pruned += survey->pruned;
    quota->due_ms =
        clock_now_ms() + survey->files / (full ? FILES_PER_REST_MS_WHEN_FULL : FILES_PER_REST_MS);
}

void quota_start(Quota *quota, Disk *disk, QuotaRule rule) {
    *quota = (Quota){disk, rule, .survey.rule = rule};
    run_survey(&quota->survey.work);
    after_survey(&quota->survey.work, 0);
}

void quota_tend(Quota *quota) {
    if (clock_now_ms() >= quota->due_ms) {
        quota->due_ms = UINT64_MAX;
        quota->survey = (StorageSurvey){.rule = quota->rule};
        uv_queue_work(quota->disk->chores.loop, &quota->survey.work, run_survey, after_survey);
    }
}
