// Keeps a file that describes the screen, one fact a line, for tests and scripts to wait on.
#pragma once

#include "client/platform/app.h"

// Replaces the file in one step, if what it says has changed.
void report_write(App *app, const char *path);
