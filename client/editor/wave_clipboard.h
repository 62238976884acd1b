// Waves to and from a spreadsheet, as the text on the clipboard.
#pragma once

#include "client/editor/wave_edit.h"

// The rows under their header, parted by tabs as a spreadsheet wants them.
void sheet_copy(WaveSheet sheet, RowRange rows, Buffer *out);
// Writes cells from that one on, adding rows as needed. Columns under a header go to their like,
// and whole rows start in the first column. After a failure, revert the page and outline it anew.
bool sheet_paste(WaveSheet sheet, const Content *content, Cell at, const char *text,
                 Errors *errors);
