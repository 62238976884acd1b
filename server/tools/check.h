// `breakwater-server check`: reads a pack, and says what is in it or all that is wrong with it.
#pragma once

#include "common/files/pack.h"

// The summary goes to standard output, and errors to standard error.
ExitStatus check_run(PackPaths paths, bool json);
