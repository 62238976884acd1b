// Art is SVG, but the game draws only part of that language, and draws the rest wrongly without a
// word. This finds what is outside that part.
#pragma once

#include "common/base/lines.h"

enum {
    SVG_BYTES_MAX = 4 << 20,
    SVG_GRADIENTS_MAX = 4096,
};

// Reports each thing with its line.
bool svg_check(Source source, Errors *errors);
