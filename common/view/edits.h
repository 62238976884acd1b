// The way to change a view's allies, enemies, minions and waves. Each row is noted as it was, so
// that the difference between two ticks costs what changed and not what stands on the map.
#pragma once

#include "common/view/view.h"

typedef struct {
    ViewTable table;
    int32_t slot;
    union {
        Ally ally;
        Enemy enemy;
        Minion minion;
        WaveRecord wave;
    } row;
} OldRow;

// All zeros is ready.
typedef struct {
    ARRAY(OldRow) old_rows;
    ARRAY(uint8_t) noted; // By slot, a bit for each table.
} Edits;

// The cells of that row, to write to. The table grows to hold it, which may move its other rows.
int32_t *edits_open(Edits *edits, View *view, ViewTable table, int32_t slot);
// Forgets what was noted.
void edits_clear(Edits *edits);
// Appends the changes since they were last cleared, by table and then by slot. `before` is a
// shallow copy of the view from then, for its match, seats and names.
void edits_describe(Edits *edits, const View *before, const View *view, Words *changes);
void edits_deinit(Edits *edits);
