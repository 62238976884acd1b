// `breakwater-server simulate`: bots play matches, and their forecast is printed.
#include <unistd.h>

#include "common/files/pack.h"
#include "common/replay/compress.h"
#include "server/tools/simulate_report.h"
#include "server/tools/subcommands.h"

enum {
    SIMULATE_MATCHES_MAX = 100000,
};

typedef struct {
    PackPaths pack;         // Its first map is played.
    int32_t seed;           // Of the first match, from 0; each further match takes the next.
    int32_t matches;        // 1 to SIMULATE_MATCHES_MAX.
    int32_t players;        // 1 to SEATS_MAX.
    const char *difficulty; // NULL for the pack's default.
    Strategy strategy;
    bool endless;       // Switches it on; otherwise the pack decides.
    const char *record; // If not NULL, the first match's replay is saved there.
    const char *chart;  // If not NULL, an SVG chart is saved there.
    bool json;
} SimulateOptions;

typedef struct {
    ForecastWatch watch;
    int32_t matches;
} ProgressLine;

static void show_progress(ForecastWatch *watch) {
    fprintf(stderr, "\rPlayed %d of %d matches", watch->finished,
            CONTAINER_OF(watch, ProgressLine, watch)->matches);
}

static bool find_difficulty(const Content *content, const char *id, int32_t *difficulty,
                            Errors *errors) {
    *difficulty = id ? content_find_difficulty(content, id) : content->default_difficulty;
    if (*difficulty >= 0) {
        return true;
    }
    Buffer known = {0};
    ARRAY_EACH (other, &content->difficulties) {
        buffer_printf(&known, "%s%s", known.count > 0 ? ", " : "", other->id);
    }
    errors_add(errors, (Place){"--difficulty", 0}, "the pack has no '%s', only %s", id,
               buffer_text(&known));
    ARRAY_FREE(&known);
    return false;
}

static void save_replay(const Content *content, MatchTerms terms, const char *path,
                        Errors *errors) {
    BotMatch match;
    bot_match_init(&match, content, terms, true);
    while (bot_match_step(&match)) {
    }
    recorder_finish(&match.recorder);
    Buffer replay = {0};
    replay_compress(buffer_bytes(&match.recorder.journal), &replay);
    file_save(path, buffer_bytes(&replay), FILE_SHARED, errors);
    ARRAY_FREE(&replay);
    bot_match_deinit(&match);
}

static void report(const Content *content, MatchTerms terms, const SimulateOptions *options,
                   Errors *errors) {
    bool watched = isatty(STDERR_FILENO) && options->matches > 1;
    ProgressLine progress = {{.on_progress = watched ? show_progress : NULL}, options->matches};
    Forecast forecast;
    forecast_run(&forecast, content, (ForecastRequest){terms, options->matches, 0},
                 &progress.watch);
    if (watched) {
        fputs("\r\033[K", stderr);
    }
    Buffer text = {0};
    (options->json ? simulate_write_json : simulate_write_text)(&forecast, &text);
    fputs(buffer_text(&text), stdout);
    if (options->chart) {
        text.count = 0;
        simulate_write_chart(&forecast, &text);
        file_save(options->chart, buffer_bytes(&text), FILE_SHARED, errors);
    }
    ARRAY_FREE(&text);
    forecast_deinit(&forecast);
}

static ExitStatus simulate(const SimulateOptions *options) {
    MatchTerms terms = {.seed = options->seed,
                        .players = options->players,
                        .strategy = options->strategy,
                        .endless = options->endless};
    Pack pack;
    Errors errors = {0};
    if (pack_load(&pack, options->pack, &errors) &&
        find_difficulty(pack.items[0].content, options->difficulty, &terms.difficulty, &errors)) {
        report(pack.items[0].content, terms, options, &errors);
        if (options->record) {
            save_replay(pack.items[0].content, terms, options->record, &errors);
        }
    }
    ExitStatus status = errors.count == 0 ? EXIT_DONE : EXIT_BAD_INPUT;
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    pack_deinit(&pack);
    return status;
}

ExitStatus simulate_subcommand(Arguments arguments) {
    static const Option OPTIONS[] = {
        CONTENT_OPTIONS(SimulateOptions, pack),
        {{KEY_NUMBER(SimulateOptions, "seed", seed, 0, INT32_MAX)}, "N", "of the first match (1)"},
        {{KEY_NUMBER(SimulateOptions, "matches", matches, 1, SIMULATE_MATCHES_MAX)},
         "N",
         "how many to play (1)"},
        {{KEY_NUMBER(SimulateOptions, "players", players, 1, SEATS_MAX)}, "N", "1 to 4 (1)"},
        {{OPTION_STRING(SimulateOptions, "difficulty", difficulty)}, "NAME", "one of the pack's"},
        {{KEY_CHOICE(SimulateOptions, "strategy", strategy, STRATEGY_NAMES)},
         "NAME",
         "idle, novice or expert (expert)"},
        {{KEY_FLAG(SimulateOptions, "endless", endless)}, NULL, "play on past the last wave"},
        {{OPTION_STRING(SimulateOptions, "record", record)},
         "FILE",
         "save the first match's replay"},
        {{OPTION_STRING(SimulateOptions, "chart", chart)}, "FILE.svg", "draw the forecast"},
        JSON_OPTION(SimulateOptions),
    };
    static const Usage USAGE = {
        .program = "breakwater-server simulate",
        .summary = "Has bots play matches, and forecasts how a pack's waves will play.",
        .example = "breakwater-server simulate --matches 200 --strategy novice --chart waves.svg",
        USAGE_OPTIONS(OPTIONS),
    };
    SimulateOptions options = {.seed = 1, .matches = 1, .players = 1, .strategy = STRATEGY_EXPERT};
    ExitStatus status;
    return options_read(&USAGE, arguments, &options, NULL, &status) ? simulate(&options) : status;
}
