// `breakwater-server replay`: verifies, summarises and exports replays, journals and scenarios.
#pragma once

#include "common/base/errors.h"

typedef enum {
    REPLAY_ACTION_VERIFY,
    REPLAY_ACTION_INFO,
    REPLAY_ACTION_EXPORT,
} ReplayAction;

extern const char *const REPLAY_ACTION_NAMES[]; // "verify" and so on, then NULL.

typedef struct {
    ReplayAction action;
    char *const *files;
    size_t file_count;
    bool json;
    bool scenario; // With export, and one file: a scenario instead of JSON.
} ReplayToolOptions;

// Results go to standard output, and errors to standard error. Options that do not go together,
// or no file at all, are EXIT_BAD_USAGE.
ExitStatus replay_tool_run(const ReplayToolOptions *options);
