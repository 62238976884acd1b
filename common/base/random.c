// SplitMix64.
#include "common/base/random.h"

#include <assert.h>

#include "common/base/number.h"

uint64_t random_next(Random *random) {
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

int32_t random_below(Random *random, int32_t limit) {
    assert(limit > 0);
    return (int32_t)(((random_next(random) >> 32) * (uint64_t)limit) >> 32);
}

bool random_chance(Random *random, int32_t percent) {
    return random_below(random, PERCENT) < percent;
}
