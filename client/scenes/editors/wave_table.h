// The table of waves as it is drawn, with each wave's forecast beside its row.
#pragma once

#include "client/editor/desk.h"
#include "client/editor/forecaster.h"
#include "client/editor/wave_edit.h"
#include "client/ui/typeset.h"

// The owner sets all of it before each use.
typedef struct {
    const Ui *ui;
    Rect area;
    WaveSheet sheet;
    const Draft *draft;
    const Selection *selection;
    const BotForecast *forecasts;
    Cell scroll; // The first column and row in view.
} WaveTable;

RowRange selected_rows(const Selection *selection);
// Wave numbers are shown beside the table instead, so their column takes no room.
bool wave_table_shows(const WaveTable *table, int32_t column);
// Whether there is a cell to select.
bool wave_table_has_cells(const WaveTable *table);
const char *column_title(const Ui *ui, const Content *content, Column column);

// How many columns and rows there is room for.
Cell wave_table_room(const WaveTable *table);
// It has no width if the cell is out of view.
Rect wave_table_rect(const WaveTable *table, Cell cell);
// The nearest cell. Beside the table, that is in the selected column.
Cell wave_table_cell(const WaveTable *table, Spot spot);
bool wave_table_on_bar(const WaveTable *table, Spot spot);

void wave_table_draw(const WaveTable *table, DrawList *list);
