// Replacing one of the interface's text files while the game runs.
#pragma once

#include "client/ui/ui.h"

// Notes the text that a data file, such as "layouts/title.ini", was read from.
void ui_keep_file(Ui *ui, const char *relative, Bytes text);

// Puts `source` in place of that sprite list, layout or language file, or adds it. If it is broken
// nothing changes. Pointers to sprites stay good; those to layouts and strings do not.
bool ui_replace_file(Ui *ui, const char *relative, Source source, Errors *errors);
