// A match as plain text: its content, its commands and what should come of them. The format is in
// docs/scenarios.md.
#pragma once

#include "common/base/ini.h"
#include "common/replay/replay.h"
#include "common/scenario/script.h"

#define SCENARIO_ENDING ".scenario"

enum {
    SCENARIO_BYTES_MAX = 32 << 20,
    // How long `wait until` and `play wave` wait.
    SCENARIO_WAIT_TICKS_MAX = 10 * 3600 * TICKS_PER_SECOND,
};

// The content that a scenario names, as written there. What it leaves out is empty.
typedef struct {
    char pack[INI_LINE_BYTES_MAX];
    char map[INI_LINE_BYTES_MAX];
    char waves[INI_LINE_BYTES_MAX];
} ScenarioFiles;

typedef struct ScenarioLoader ScenarioLoader;

struct ScenarioLoader {
    // Returns a reference, or NULL after saying why not.
    Content *(*load)(ScenarioLoader *loader, const ScenarioFiles *files, Errors *errors);
};

typedef struct {
    const char *name; // Borrowed from the source.
    Content *content;
    int32_t seed;
    int32_t players;
    Script script;
} Scenario;

// Takes any bytes. After a failure it needs no scenario_deinit.
bool scenario_read(Scenario *scenario, Source source, ScenarioLoader *loader, Errors *errors);
void scenario_deinit(Scenario *scenario);

typedef struct {
    bool passed;
    bool finished;          // Every step was run.
    int32_t first_bad_tick; // -1 if it passed.
} ScenarioResult;

// Reports every claim that fails, and stops at a command or a wait that goes wrong, or past
// `effort_max`. Starts `world` and leaves it where the script ended, for the caller to release.
ScenarioResult scenario_run(const Scenario *scenario, uint64_t effort_max, World *world,
                            Errors *errors);

// Appends a scenario that holds the replay's content and commands, and expects what its snapshots
// show. Fails if those make no sense or it would be too large to read.
bool scenario_export(const Replay *replay, const char *file, Buffer *out, Errors *errors);
