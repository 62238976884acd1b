// Whether a row of a table of waves has one number for each column, so that none can have shifted.
#pragma once

#include "common/content/wave_header.h"

// Set `outline` and `errors`, and leave the rest zero.
typedef struct {
    const WaveOutline *outline;
    Errors *errors;
    bool header_is_csv;   // So it shows which cell each column is in.
    ARRAY(int32_t) cells; // Those that the first full row fills,
    int cells_line;       // and its line.
} RowShape;

// A mistyped wave must not pass for a title.
bool wave_row_is_likely(const TableRow *row);
// Drops the row's notes. Fails, saying why, unless a word for each column is left.
bool wave_row_fit(RowShape *shape, TableRow *row, Place place);
