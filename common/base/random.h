// Seeded random numbers (SplitMix64): the same on every machine, and no use for secrets.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Any value is a good seed: `Random random = {seed}`.
typedef struct {
    uint64_t state;
} Random;

uint64_t random_next(Random *random);
// From 0 to `limit` - 1. `limit` is positive.
int32_t random_below(Random *random, int32_t limit);
bool random_chance(Random *random, int32_t percent);
