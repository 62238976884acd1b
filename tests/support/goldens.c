// The golden replays.
#include "tests/support/goldens.h"

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/replay/compress.h"
#include "common/replay/rerun.h"
#include "server/tools/replay_files.h"
#include "tests/support/monkey.h"

static const struct {
    const char *name;
    Mix mix;
    int32_t seed;
    int32_t turns;
} GOLDENS[] = {
    {"ordinary_1", MIX_ORDINARY, 1, 8000}, {"ordinary_2", MIX_ORDINARY, 2, 8000},
    {"timed_1", MIX_TIMED, 3, 4000},       {"timed_2", MIX_TIMED, 4, 4000},
    {"fragile_1", MIX_FRAGILE, 5, 6000},   {"fragile_2", MIX_FRAGILE, 6, 6000},
};

static bool may_replace(const char *path, Errors *errors) {
    Replay replay;
    if (!replay_load(&replay, path, errors)) {
        return false;
    }
    Verification result = replay_verify(&replay, RERUN_EFFORT_MAX);
    replay_close(&replay);
    if (result.verdict == VERDICT_SAME || result.verdict == VERDICT_OTHER_RULES) {
        return true;
    }
    verification_report(&result, path, errors);
    return errors_add(errors, (Place){path, 0},
                      "the rules have changed: raise RULES_VERSION first");
}

bool goldens_record(const char *folder, Errors *errors) {
    Paths existing = {0};
    bool ok = folder_list(folder, REPLAY_ENDING, &existing, errors);
    ARRAY_EACH (path, &existing) {
        ok &= may_replace(*path, errors);
    }
    paths_deinit(&existing);
    for (size_t i = 0; ok && i < COUNT_OF(GOLDENS); i++) {
        Content *content = mix_content(GOLDENS[i].mix);
        Buffer journal = monkey_journal(content, GOLDENS[i].seed, GOLDENS[i].turns);
        Buffer file = {0};
        replay_compress(buffer_bytes(&journal), &file);
        char *path = text_format("%s/%s" REPLAY_ENDING, folder, GOLDENS[i].name);
        ok = file_save(path, buffer_bytes(&file), FILE_SHARED, errors);
        free(path);
        ARRAY_FREE(&file);
        ARRAY_FREE(&journal);
        content_release(content);
    }
    return ok;
}
