// The check that comes before msgpack-c unpacks anything. Left alone, it allocates for whatever
// count an array declares, so that five bytes can ask for gigabytes.
#pragma once

#include "common/base/bytes.h"

// Passes exactly one whole value, with no map, no arrays nested past CODEC_DEPTH_MAX, and no more
// elements than bytes or than CODEC_ELEMENTS_MAX. Allocates nothing.
bool bounds_check(Bytes bytes, size_t *elements);
