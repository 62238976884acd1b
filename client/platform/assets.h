// Reads the interface's text files: sprite lists, layouts and languages.
#pragma once

#include "client/ui/ui.h"

// `folder` is a data folder. Reports every error, and needs ui_deinit either way.
bool assets_read(Ui *ui, const char *folder, Errors *errors);
