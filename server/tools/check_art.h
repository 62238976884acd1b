// The part of `check` that looks at art.
#pragma once

#include "common/files/pack.h"

// Checks each SVG file under the pack's `art` folder or, if no content is named, under the shipped
// art and the user's own.
bool check_art(PackPaths paths, Errors *errors);
