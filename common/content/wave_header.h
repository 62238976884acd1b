// The header of a table of waves: which column holds what.
#pragma once

#include "common/content/reading.h"
#include "common/content/row.h"

typedef enum {
    COLUMN_DELAY,
    COLUMN_HEALTH,
    COLUMN_BOSSES,
    COLUMN_NUMBER,
    COLUMN_ENEMY,
    COLUMN_NOTES,
    COLUMN_UNKNOWN,
    COLUMN_AMBIGUOUS,
} ColumnRole;

// For each role before COLUMN_ENEMY, the name that no enemy can take from it.
extern const char *const COLUMN_NAMES[];

typedef struct {
    ColumnRole role;
    int32_t enemy;
    char title[LABEL_BYTES]; // As written.
} Column;

typedef ARRAY(Column) Columns;

bool wave_header_reserves(const char *id);

// Appends the columns of a table without a header.
void wave_header_default(const Content *content, Columns *columns);
// Appends what the row would mean as a header, and says whether it is one rather than a title.
bool wave_header_match(const Content *content, const TableRow *row, Columns *columns);
// Reports what is wrong with a header, and says whether rows can be read by it.
bool wave_header_check(const ContentReader *reader, const Columns *columns, Place place);
