// Verifying replays.
#include "server/tools/replay_tool.h"

#include <jansson.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/replay/rerun.h"

const char *const REPLAY_ACTION_NAMES[] = {"verify", "info", "export", NULL};

static bool verify(const char *path, bool json, json_t *files, Errors *errors) {
    Buffer bytes = {0};
    Replay replay = {0};
    Verification result = {.verdict = VERDICT_DIFFERS, .first_bad_tick = -1};
    if (file_read(path, REPLAY_FILE_BYTES_MAX, &bytes, errors) &&
        replay_open(&replay, (Source){path, buffer_bytes(&bytes)}, errors)) {
        result = replay_verify(&replay, RERUN_EFFORT_MAX);
        verification_report(&result, path, errors);
    }
    bool ok = result.verdict == VERDICT_SAME;
    char *name = text_escape(path);
    json_array_append_new(
        files,
        json_pack("{ss sb sb si ss so}", "file", name, "ok", ok, "complete", replay.complete,
                  "ticks", replay.ticks, "hash", hash_format(replay.hash).text, "first_bad_tick",
                  result.first_bad_tick < 0 ? json_null() : json_integer(result.first_bad_tick)));
    if (ok && !json) {
        printf("%s: ok%s, %d ticks, hash %s\n", name, replay.complete ? "" : " but incomplete",
               replay.ticks, hash_format(replay.hash).text);
    }
    free(name);
    replay_close(&replay);
    ARRAY_FREE(&bytes);
    return ok;
}

ExitStatus replay_tool_run(const ReplayToolOptions *options) {
    if (options->action != REPLAY_ACTION_VERIFY || options->file_count == 0) {
        fprintf(stderr, "usage: replay verify FILE...\n");
        return EXIT_BAD_USAGE;
    }
    Errors errors = {0};
    json_t *files = json_array();
    bool ok = true;
    for (size_t i = 0; i < options->file_count; i++) {
        ok &= verify(options->files[i], options->json, files, &errors);
    }
    json_t *report = json_pack("{so}", "files", files);
    if (options->json) {
        json_dumpf(report, stdout, 0);
        printf("\n");
    }
    json_decref(report);
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
