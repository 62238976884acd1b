// Recording the golden replays: a match of random orders for each Mix.
#pragma once

#include "common/base/errors.h"

// Writes nothing if a replay that is already in `folder` no longer verifies although it was
// recorded under this RULES_VERSION.
bool goldens_record(const char *folder, Errors *errors);
