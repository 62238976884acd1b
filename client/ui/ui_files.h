// The interface's text files, each known by its path within a data folder, such as
// "layouts/title.ini": sprite lists, layouts and languages.
#pragma once

#include "client/ui/ui.h"

// The other functions take only such files.
bool ui_reads_file(const char *relative);

// For the first reading of each. Pointers to sprites do not stay good.
void ui_add_file(Ui *ui, const char *relative, Source source, Errors *errors);

// Puts `source` in place of that file, or adds it. If it is broken nothing changes. Pointers to
// sprites stay good; those to layouts and strings do not.
bool ui_replace_file(Ui *ui, const char *relative, Source source, Errors *errors);
