// The `simulate` subcommand: bots play matches, and their forecast is printed.
#pragma once

#include "common/bot/bot.h"
#include "common/files/pack.h"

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

// Prints the report on standard output, and progress and errors on standard error.
ExitStatus simulate_run(const SimulateOptions *options);
