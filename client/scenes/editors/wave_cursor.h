// Where the designer is in the table of waves. A field lies over the selected cell, and the cursor
// takes the keys that move it.
#pragma once

#include "client/scenes/editors/editor.h"
#include "client/scenes/editors/wave_table.h"

// Set the first two, and leave the rest zero.
typedef struct {
    Editor *editor;
    const BotForecast *forecasts;
    Cell scroll;
    bool typing; // The field has the text that is being typed, rather than the cell's.
} WaveCursor;

// It lasts until the next edit is committed.
WaveTable wave_cursor_table(WaveCursor *cursor);

// Brings the selection within the table, and the view to it.
void wave_cursor_settle(WaveCursor *cursor);
// The rows from the cell's to `other_row`.
void wave_cursor_select(WaveCursor *cursor, Cell cell, int32_t other_row);
// Puts the field in its place, with the keyboard unless another field or a dialog wants it.
void wave_cursor_show(WaveCursor *cursor);

// A pointer's event over the table.
void wave_cursor_point(WaveCursor *cursor, const Event *event);
// A key or typed text.
void wave_cursor_press(WaveCursor *cursor, const Event *event);
