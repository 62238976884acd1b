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

static bool verify(FileReport *report) {
    FileVerdict verdict = replay_verify_file(report->path, &report->errors);
    HashText hash = hash_format(verdict.hash);
    if (report->json) {
        int32_t tick = verdict.first_bad_tick;
        json_object_update_new(report->json,
                               json_pack("{sb si ss so}", "complete", verdict.complete, "ticks",
                                         verdict.ticks, "hash", hash.text, "first_bad_tick",
                                         tick < 0 ? json_null() : json_integer(tick)));
    } else if (verdict.ok) {
        printf("%s: ok%s, %d ticks, hash %s\n", report->name,
               verdict.complete ? "" : " but incomplete", verdict.ticks, hash.text);
    }
    return verdict.ok;
}

static bool summarise(FileReport *report, bool with_waves) {
    if (!replay_load(&report->replay, report->path, &report->errors)) {
        return false;
    }
    Playback playback = {.replay = &report->replay};
    const View *view = &playback.timeline.view;
    bool ok = playback_seek(&playback, report->replay.ticks) ||
              errors_add(&report->errors, (Place){report->path, 0},
                         "its snapshots make no sense at tick %d", view->tick);
    if (ok && report->json) {
        replay_summary_add(&report->replay, view, report->json);
    } else if (ok) {
        replay_summary_print(&report->replay, view, report->name);
    }
    if (ok && with_waves) {
        replay_waves_add(view, report->json);
    }
    playback_deinit(&playback);
    return ok;
}

static void print_json(FileReport *report, bool ok, bool with_commands) {
    json_t *errors = json_array();
    ARRAY_EACH (error, &report->errors.kept) {
        json_array_append_new(errors, json_pack("{ss si ss}", "file", error->file, "line",
                                                error->line, "message", error->message));
    }
    json_object_update_new(report->json, json_pack("{sb so}", "ok", ok, "errors", errors));
    printf("{");
    json_dumpf(report->json, stdout, JSON_EMBED);
    if (ok && with_commands) {
        printf(", \"commands\": ");
        replay_commands_print(&report->replay);
    }
    printf("}");
}

static void warn_of_other_rules(const FileReport *report) {
    ARRAY_EACH (mark, &report->replay.marks) {
        if (mark->rules_version != RULES_VERSION) {
            fprintf(stderr,
                    "%s: it was recorded under rules version %d, so under version %d the "
                    "scenario may fail\n",
                    report->name, mark->rules_version, RULES_VERSION);
            return;
        }
    }
}

static bool export_scenario(FileReport *report) {
    Buffer text = {0};
    bool ok = replay_load(&report->replay, report->path, &report->errors) &&
              scenario_export(&report->replay, report->path, &text, &report->errors);
    if (ok) {
        fputs(buffer_text(&text), stdout);
        warn_of_other_rules(report);
    }
    ARRAY_FREE(&text);
    return ok;
}

static bool report_file(const ReplayToolOptions *options, const char *path) {
    FileReport report = {.path = path, .name = text_escape(path)};
    report.json = options->json ? json_pack("{ss}", "file", report.name) : NULL;
    bool exporting = options->action == REPLAY_ACTION_EXPORT;
    bool ok = options->action == REPLAY_ACTION_VERIFY ? verify(&report)
              : options->scenario                     ? export_scenario(&report)
                                                      : summarise(&report, exporting);
    if (options->json) {
        print_json(&report, ok, exporting);
    }
    fflush(stdout);
    errors_print(&report.errors, stderr);
    errors_deinit(&report.errors);
    replay_close(&report.replay);
    json_decref(report.json);
    free(report.name);
    return ok;
}

static ExitStatus report_files(const ReplayToolOptions *options, Arguments files) {
    bool ok = true;
    for (size_t i = 0; i < files.count; i++) {
        if (options->json) {
            fputs(i == 0 ? "{\"files\": [" : ", ", stdout);
        }
        ok &= report_file(options, files.words[i]);
    }
    fputs(options->json ? "]}\n" : "", stdout);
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
    int action = operands.count > 1 ? choice_find(REPLAY_ACTION_NAMES, operands.words[0]) : -1;
    if (action < 0) {
        return usage_fail(&USAGE, "say verify, info or export, and then the files");
    }
    options.action = (ReplayAction)action;
    Arguments files = {operands.words + 1, operands.count - 1};
    bool exporting = options.action == REPLAY_ACTION_EXPORT;
    if (options.scenario && (!exporting || files.count > 1 || options.json)) {
        return usage_fail(&USAGE, "--scenario goes with export, one file and no --json");
    }
    options.json |= exporting && !options.scenario;
    return report_files(&options, files);
}
