// The command lines of the tools that need no server.
#include "server/tools/commands.h"

#include "server/tools/check.h"
#include "server/tools/replay_tool.h"
#include "server/tools/simulate.h"

typedef struct {
    PackPaths pack;
    bool json;
} CheckOptions;

ExitStatus check_command(Arguments arguments) {
    static const Option OPTIONS[] = {CONTENT_OPTIONS(CheckOptions, pack),
                                     JSON_OPTION(CheckOptions)};
    static const Usage USAGE = {
        .program = "breakwater-server check",
        .summary = "Reads a pack, and says what is in it or all that is wrong with it.",
        .example = "breakwater-server check --map harbour.map --waves harbour.waves",
        USAGE_OPTIONS(OPTIONS),
    };
    CheckOptions options = {0};
    ExitStatus status;
    return options_read(&USAGE, arguments, &options, NULL, &status)
               ? check_run(options.pack, options.json)
               : status;
}

ExitStatus simulate_command(Arguments arguments) {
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
    return options_read(&USAGE, arguments, &options, NULL, &status) ? simulate_run(&options)
                                                                    : status;
}

ExitStatus replay_command(Arguments arguments) {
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
