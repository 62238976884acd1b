// What the fuzz targets share. Each NAME_fuzz.c is one libFuzzer program.
#pragma once

#include <assert.h>

#include "common/sim/world.h"

enum {
    // Small, so that the time goes on many inputs and not on one long match.
    FUZZ_EFFORT_MAX = 100000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Takes over a world, lets a bot play it for a moment, and checks that a viewer can follow.
void fuzz_play(World world);
