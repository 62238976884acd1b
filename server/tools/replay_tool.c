// `breakwater-server replay`: verifies, summarises and exports replays, journals and scenarios.
#include "common/base/text.h"
#include "common/replay/playback.h"
#include "server/tools/replay_files.h"
#include "server/tools/replay_summary.h"
#include "server/tools/subcommands.h"

typedef enum {
    REPLAY_ACTION_VERIFY,
    REPLAY_ACTION_INFO,
    REPLAY_ACTION_EXPORT,
} ReplayAction;

static const char *const REPLAY_ACTION_NAMES[] = {"verify", "info", "export", NULL};

typedef struct {
    ReplayAction action;
    char *const *files;
    size_t file_count;
    bool json;
    bool scenario; // With export, and one file: a scenario instead of JSON.
} ReplayToolOptions;

typedef struct {
    const char *path;
    char *name;   // Fit to show.
    json_t *json; // What is reported of it, or NULL if the report is for people.
    Errors errors;
    Replay replay; // Open once it is loaded.
} FileReport;

static bool verify(FileReport *job) {
    FileVerdict verdict = replay_verify_file(job->path, &job->errors);
    HashText hash = hash_format(verdict.hash);
    if (job->json) {
        int32_t tick = verdict.first_bad_tick;
        json_object_update_new(job->json,
                               json_pack("{sb si ss so}", "complete", verdict.complete, "ticks",
                                         verdict.ticks, "hash", hash.text, "first_bad_tick",
                                         tick < 0 ? json_null() : json_integer(tick)));
    } else if (verdict.ok) {
        printf("%s: ok%s, %d ticks, hash %s\n", job->name,
               verdict.complete ? "" : " but incomplete", verdict.ticks, hash.text);
    }
    return verdict.ok;
}

static bool summarise(FileReport *job, bool with_waves) {
    if (!replay_load(&job->replay, job->path, &job->errors)) {
        return false;
    }
    Playback playback = {.replay = &job->replay};
    const View *view = &playback.timeline.view;
    bool ok = playback_seek(&playback, job->replay.ticks) ||
              errors_add(&job->errors, (Place){job->path, 0},
                         "its snapshots make no sense at tick %d", view->tick);
    if (ok && job->json) {
        replay_summary_add(&job->replay, view, job->json);
    } else if (ok) {
        replay_summary_print(&job->replay, view, job->name);
    }
    if (ok && with_waves) {
        replay_waves_add(view, job->json);
    }
    playback_deinit(&playback);
    return ok;
}

static void print_json(FileReport *job, bool ok, bool with_commands) {
    json_t *errors = json_array();
    ARRAY_EACH (error, &job->errors.kept) {
        json_array_append_new(errors, json_pack("{ss si ss}", "file", error->file, "line",
                                                error->line, "message", error->message));
    }
    json_object_update_new(job->json, json_pack("{sb so}", "ok", ok, "errors", errors));
    printf("{");
    json_dumpf(job->json, stdout, JSON_EMBED);
    if (ok && with_commands) {
        printf(", \"commands\": ");
        replay_commands_print(&job->replay);
    }
    printf("}");
}

static bool export_scenario(FileReport *job) {
    Buffer text = {0};
    bool ok = replay_load(&job->replay, job->path, &job->errors) &&
              scenario_export(&job->replay, job->path, &text, &job->errors);
    if (ok) {
        fputs(buffer_text(&text), stdout);
    }
    if (ok && job->replay.marks.items[0].rules_version != RULES_VERSION) {
        fprintf(stderr,
                "%s: it was recorded under rules version %d, so under version %d the "
                "scenario may fail\n",
                job->name, job->replay.marks.items[0].rules_version, RULES_VERSION);
    }
    ARRAY_FREE(&text);
    return ok;
}

static bool run_job(const ReplayToolOptions *options, const char *path, bool as_json) {
    FileReport job = {.path = path, .name = text_escape(path)};
    job.json = as_json ? json_pack("{ss}", "file", job.name) : NULL;
    bool exporting = options->action == REPLAY_ACTION_EXPORT;
    bool ok = options->action == REPLAY_ACTION_VERIFY ? verify(&job)
              : options->scenario                     ? export_scenario(&job)
                                                      : summarise(&job, exporting);
    if (as_json) {
        print_json(&job, ok, exporting);
    }
    fflush(stdout);
    errors_print(&job.errors, stderr);
    errors_deinit(&job.errors);
    replay_close(&job.replay);
    json_decref(job.json);
    free(job.name);
    return ok;
}

static const char *misuse_of(const ReplayToolOptions *options) {
    if (options->file_count == 0) {
        return "name at least one file";
    }
    bool fits =
        options->action == REPLAY_ACTION_EXPORT && options->file_count == 1 && !options->json;
    return options->scenario && !fits ? "--scenario goes with export, one file and no --json"
                                      : NULL;
}

static ExitStatus replay_tool_run(const ReplayToolOptions *options) {
    const char *misuse = misuse_of(options);
    if (misuse) {
        fprintf(stderr, "replay: %s\n", misuse);
        return EXIT_BAD_USAGE;
    }
    bool as_json = options->json || (options->action == REPLAY_ACTION_EXPORT && !options->scenario);
    bool ok = true;
    for (size_t i = 0; i < options->file_count; i++) {
        if (as_json) {
            fputs(i == 0 ? "{\"files\": [" : ", ", stdout);
        }
        ok &= run_job(options, options->files[i], as_json);
    }
    fputs(as_json ? "]}\n" : "", stdout);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "replay: the output could not be written\n");
        return EXIT_BAD_INPUT;
    }
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}

ExitStatus replay_subcommand(Arguments arguments) {
    static const Option OPTIONS[] = {
        {{KEY_FLAG(ReplayToolOptions, "scenario", scenario)},
         NULL,
         "with export: write a scenario, to use as a test"},
        JSON_OPTION(ReplayToolOptions),
    };
    static const Usage USAGE = {
        .program = "breakwater-server replay",
        .operands = "verify|info|export FILE...",
        .summary = "Verifies replays and scenarios, summarises a replay, or exports one.",
        .example = "breakwater-server replay export --scenario match.bwr >bug.scenario",
        USAGE_OPTIONS(OPTIONS),
    };
    ReplayToolOptions options = {0};
    Arguments operands;
    ExitStatus status;
    if (!options_read(&USAGE, arguments, &options, &operands, &status)) {
        return status;
    }
    int action = operands.count > 0 ? choice_find(REPLAY_ACTION_NAMES, operands.words[0]) : -1;
    if (action < 0) {
        return usage_fail(&USAGE, "say verify, info or export, and then the files");
    }
    options.action = (ReplayAction)action;
    options.files = operands.words + 1;
    options.file_count = operands.count - 1;
    return replay_tool_run(&options);
}
