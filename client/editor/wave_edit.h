// Edits of a table of waves that keep its separators, alignment, notes and comments. Rows count
// from 0. Each edit keeps the outline true, and the column of wave numbers in order.
#pragma once

#include "client/editor/page.h"
#include "common/content/draft.h"

typedef struct {
    Page *page;
    WaveOutline *outline;
} WaveSheet;

// Both ends are included.
typedef struct {
    int32_t first, last;
} RowRange;

static inline int32_t sheet_rows(WaveSheet sheet) {
    return (int32_t)sheet.outline->lines.count;
}

static inline int32_t sheet_columns(WaveSheet sheet) {
    return (int32_t)sheet.outline->columns.count;
}

static inline ColumnRole sheet_role(WaveSheet sheet, int32_t column) {
    return sheet.outline->columns.items[column].role;
}

// -1 if the table has none like it.
int32_t sheet_find_column(WaveSheet sheet, Column like);
// Splits that wave's line into its words.
void sheet_read_row(WaveSheet sheet, int32_t row, TableRow *words);
// Reads `text` as a cell of that column, whatever its range.
bool sheet_parse(WaveSheet sheet, int32_t column, const char *text, int64_t *value);
// 0 if it is missing, or no number.
int64_t sheet_value(WaveSheet sheet, int32_t row, int32_t column);
// A row that is too short is filled up.
void sheet_set(WaveSheet sheet, int32_t row, int32_t column, int64_t value);

// These two put their new rows below `rows`. An inserted wave is empty, with the same delay.
void sheet_insert(WaveSheet sheet, RowRange rows);
void sheet_duplicate(WaveSheet sheet, RowRange rows);
// Fails if no wave would be left.
bool sheet_delete(WaveSheet sheet, RowRange rows);
// By one row, down if `step` is 1 and up if it is -1. Fails at the table's ends.
bool sheet_move(WaveSheet sheet, RowRange rows, int32_t step);
// Scales that column or, if it counts enemies, all that do. Rounding never loses the last enemy.
void sheet_scale(WaveSheet sheet, RowRange rows, int32_t column, int32_t percent);
// Adds a last column, and a header if there was none.
void sheet_add_column(WaveSheet sheet, const Content *content, Column column);

// The two halves of sheet_insert, for adding many rows.
void sheet_insert_blank(WaveSheet sheet, int32_t after);
void sheet_renumber(WaveSheet sheet);
