// The subcommands of breakwater-server. Each reads its own options.
#pragma once

#include "common/base/options.h"

typedef ExitStatus Subcommand(Arguments arguments);

Subcommand serve_subcommand;
Subcommand check_subcommand;
Subcommand simulate_subcommand;
Subcommand replay_subcommand;
Subcommand bots_subcommand;
Subcommand admin_subcommand;

// Rows for a struct with a PackPaths.
#define CONTENT_OPTIONS(Struct, paths)                                                           \
    {{OPTION_STRING(Struct, "pack", paths.folder)}, "DIR", "a pack, laid over the shipped one"}, \
        {{OPTION_STRING(Struct, "map", paths.map)},                                              \
         "FILE",                                                                                 \
         "a map's file, or its id in the pack"},                                                 \
    {                                                                                            \
        {OPTION_STRING(Struct, "waves", paths.waves)}, "FILE", "a table of waves"                \
    }

#define JSON_OPTION(Struct) \
    { {KEY_FLAG(Struct, "json", json)}, NULL, "print JSON" }
