// What a replay says of its match, from its snapshots and so under any rules.
#pragma once

#include <jansson.h>

#include "common/replay/replay.h"

// Below, `view` is the replay's last, and `name` its file's, fit to show.
void replay_summary_print(const Replay *replay, const View *view, const char *name);
// Each adds members to `file`.
void replay_summary_add(const Replay *replay, const View *view, json_t *file);
void replay_waves_add(const View *view, json_t *file);

// Prints a JSON array, a command at a time, as a journal may hold millions.
void replay_commands_print(const Replay *replay);
