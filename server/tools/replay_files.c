// Reading and verifying replays and scenarios by their paths.
#include "server/tools/replay_files.h"

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/files/pack.h"
#include "common/replay/rerun.h"

typedef struct {
    ScenarioLoader loader;
    char *folder;
} DiskLoader;

static char *path_beside(const DiskLoader *disk, const char *name) {
    if (*name == '\0') {
        return NULL;
    }
    return *name == '/' ? text_format("%s", name) : text_format("%s/%s", disk->folder, name);
}

static Content *load_content(ScenarioLoader *loader, const ScenarioFiles *files, Errors *errors) {
    const DiskLoader *disk = CONTAINER_OF(loader, DiskLoader, loader);
    char *folder = path_beside(disk, files->pack);
    char *map = path_beside(disk, files->map);
    char *waves = path_beside(disk, files->waves);
    // A bare word is the id of one of the pack's maps.
    bool map_is_id = map && !strpbrk(files->map, "./");
    Pack pack;
    Content *content = NULL;
    if (pack_load(&pack, (PackPaths){folder, map_is_id ? files->map : map, waves, NULL}, errors)) {
        content = content_retain(pack.items[0].content);
    }
    pack_deinit(&pack);
    free(folder);
    free(map);
    free(waves);
    return content;
}

bool scenario_read_beside(Scenario *scenario, Source source, Errors *errors) {
    DiskLoader disk = {{load_content}, path_folder(source.name)};
    bool ok = scenario_read(scenario, source, &disk.loader, errors);
    free(disk.folder);
    return ok;
}

bool replay_load(Replay *replay, const char *path, Errors *errors) {
    Buffer bytes = {0};
    bool ok = file_read(path, REPLAY_FILE_BYTES_MAX, &bytes, errors) &&
              replay_open(replay, (Source){path, buffer_bytes(&bytes)}, errors);
    ARRAY_FREE(&bytes);
    return ok;
}

static void verify_replay(Source file, FileVerdict *verdict, Errors *errors) {
    Replay replay;
    if (!replay_open(&replay, file, errors)) {
        return;
    }
    Verification result = replay_verify(&replay, RERUN_EFFORT_MAX);
    verification_report(&result, file.name, errors);
    *verdict = (FileVerdict){.ok = result.verdict == VERDICT_SAME,
                             .complete = replay.complete,
                             .ticks = replay.ticks,
                             .hash = replay.hash,
                             .first_bad_tick = result.first_bad_tick};
    replay_close(&replay);
}

static void verify_scenario(Source file, FileVerdict *verdict, Errors *errors) {
    Scenario scenario;
    if (!scenario_read_beside(&scenario, file, errors)) {
        return;
    }
    World world;
    ScenarioResult result = scenario_run(&scenario, RERUN_EFFORT_MAX, &world, errors);
    verdict->ok = result.passed;
    verdict->complete = result.finished;
    verdict->ticks = world.view.tick;
    verdict->hash = world_hash(&world);
    verdict->first_bad_tick = result.first_bad_tick;
    world_deinit(&world);
    scenario_deinit(&scenario);
}

// Under any other name, a scenario is told by being text, which no replay is.
static bool is_scenario(Source file) {
    return text_ends_with(file.name, SCENARIO_ENDING) ||
           (!text_ends_with(file.name, REPLAY_ENDING) && file.bytes.size > REPLAY_PREFIX_BYTES &&
            text_valid_length(file.bytes) == file.bytes.size);
}

FileVerdict replay_verify_file(const char *path, Errors *errors) {
    FileVerdict verdict = {.first_bad_tick = -1};
    Buffer bytes = {0};
    if (file_read(path, REPLAY_FILE_BYTES_MAX, &bytes, errors)) {
        Source file = {path, buffer_bytes(&bytes)};
        (is_scenario(file) ? verify_scenario : verify_replay)(file, &verdict, errors);
    }
    ARRAY_FREE(&bytes);
    return verdict;
}
