// The way to change a view's rows, but for its match and seats. Each is noted as it was, so that
// the difference between two ticks costs what changed and not what stands on the map.
#pragma once

#include "common/view/view.h"

typedef struct {
    RowPlace place;
    int32_t first_cell; // Within `old_cells`.
} OldRow;

// All zeros is ready.
typedef struct {
    Match match;
    Seat seats[SEATS_MAX];
    ARRAY(OldRow) old_rows;
    Words old_cells;
    ARRAY(uint8_t) noted; // By slot, a bit for each table.
} Edits;

// Forgets what was noted, and notes the match and the seats, which change too often to be opened.
void edits_begin(Edits *edits, const View *view);
// The cells of that row, to write to. The table grows to hold it, which may move its other rows.
int32_t *edits_open(Edits *edits, View *view, ViewTable table, int32_t slot);
// Appends the changes since edits_begin, by table and then by slot.
void edits_end(Edits *edits, const View *view, Words *changes);
void edits_deinit(Edits *edits);
