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
    int32_t cell;            // Of its title in the header, from 0.
    char title[LABEL_BYTES]; // As written.
} Column;

typedef ARRAY(Column) Columns;

// Where a table's parts stand in its file.
struct WaveOutline {
    Columns columns; // Without the notes.
    int header_line; // 0 if there is none.
    bool has_notes;
    ARRAY(int) lines; // Of each wave, sound or not.
};

void wave_outline_deinit(WaveOutline *outline);

// Whether both hold the same thing.
static inline bool column_is_like(const Column *a, const Column *b) {
    return a->role == b->role && (a->role != COLUMN_ENEMY || a->enemy == b->enemy);
}

bool wave_header_reserves(const char *id);
// row_split for a line that may be a header, where "#" and "Wave #" are titles and no comments.
bool wave_header_split(TableRow *row, const char *line, Place place, Errors *errors);

// Appends the columns of a table without a header.
void wave_header_default(const Content *content, Columns *columns);
// Appends what the row would mean as a header, and says whether it is one rather than a title.
bool wave_header_match(const Content *content, const TableRow *row, Columns *columns);
// Whether the line, but for its # signs, is a header whose rows would fit the default columns and
// be misread by them. A # may have been meant as the title of the waves' numbers.
bool wave_header_is_hidden_in(const Content *content, const char *line);
// Reports what is wrong with a header, and says whether rows can be read by it.
bool wave_header_check(const ContentReader *reader, const Columns *columns, Place place);
