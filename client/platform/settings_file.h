// The settings as an INI file.
#pragma once

#include "client/ui/settings.h"

// In English, with the default keys.
Settings settings_default(void);

// Takes every line that is good and reports the others. A missing file is no error.
bool settings_load(Settings *settings, const char *path, Errors *errors);
// Replaces the file in one step.
bool settings_save(const Settings *settings, const char *path, Errors *errors);
bool settings_equal(const Settings *a, const Settings *b);
