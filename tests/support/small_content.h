// Content for tests of everything but the rules. A match takes about half a minute; bots win it,
// and players who build nothing lose it in the second wave.
#pragma once

#include "common/content/content.h"

enum {
    SMALL_MAPS = 2,
    SMALL_PATIENCE_MS = 5000,
};

// Returns a reference. `waves` may be NULL.
Content *small_content(int32_t map, const char *waves);
