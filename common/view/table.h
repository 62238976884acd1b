// State as tables of integers.
//
// A row is a struct of non-negative int32_t. Its members are on the wire and in replays by
// position, so a new one goes last, and zero must mean what old files meant.
#pragma once

#include "common/content/content.h"

enum {
    // A hundred hours, after which a match's clock stops.
    TICKS_MAX = 100 * 3600 * TICKS_PER_SECOND,
};

typedef int32_t Flag;

typedef ARRAY(int32_t) Words;

typedef struct {
    const int32_t *items;
    size_t count;
} WordSpan;

static inline WordSpan words_span(const Words *words) {
    return (WordSpan){words->items, words->count};
}

void words_append(Words *words, WordSpan more);
// For a list that is filled again and again.
void words_clear(Words *words);

// Rows that come and go. A row keeps its slot for life, and starts with `Flag present`; an absent
// one is all zeros.
typedef struct {
    int32_t *cells;
    int32_t count;
    int32_t capacity;
} Table;

#define TABLE_OF(Row)      \
    union {                \
        Table table;       \
        struct {           \
            Row *items;    \
            int32_t count; \
        };                 \
    }

#define ROW_WIDTH(Row) ((int32_t)(sizeof(Row) / sizeof(int32_t)))
#define ROWS_SLOT(rows, row) ((int32_t)((row) - (rows)->items))

// Loops with `row` pointing at each present row. The body may remove rows, but not add them.
#define ROWS_EACH(row, rows)                                                    \
    for (__typeof__(*(rows)->items) *row = (rows)->items,                       \
                                    *row##_end = row ? row + (rows)->count : 0; \
         row != row##_end; row++)                                               \
        if (row->present)

// Puts a row in a slot, growing the table to hold it.
#define ROWS_PUT(rows, slot, ...)                                         \
    (table_extend(&(rows)->table, ROW_WIDTH(*(rows)->items), (slot) + 1), \
     (void)((rows)->items[slot] = (__VA_ARGS__)))
#define ROWS_FREE_SLOT(rows, from) table_free_slot(&(rows)->table, ROW_WIDTH(*(rows)->items), from)
#define ROWS_HAS(rows, slot) ((slot) >= 0 && (slot) < (rows)->count && (rows)->items[slot].present)
#define ROWS_COPY(to, from) table_copy(&(to)->table, &(from)->table, ROW_WIDTH(*(to)->items))

void table_extend(Table *table, int32_t width, int32_t count);
int32_t table_free_slot(const Table *table, int32_t width, int32_t from);
void table_copy(Table *to, const Table *from, int32_t width);

// In a row of maxima, these stand for the highest index that the content has.
typedef enum {
    LAST_ENEMY_KIND = -1,
    LAST_ALLY_KIND = -2,
    LAST_ROAD = -3,
    LAST_COLUMN = -4,
    LAST_ROW = -5,
    LAST_DIFFICULTY = -6,
} ContentBound;

// Where a table lies within a state, and what it may hold.
typedef struct {
    size_t offset;
    int32_t width;
    int32_t rows_max;
    bool fixed;            // The state holds `rows_max` rows in place, with no `present`.
    int32_t tick_cell;     // If not 0, this cell of a new row counts from the current tick.
    const int32_t *maxima; // A row.
} TableShape;

#define SHAPE_OF(State, member, most, count)                                          \
    .offset = offsetof(State, member), .width = ROW_WIDTH(most), .rows_max = (count), \
    .maxima = (const int32_t *)&(most)

// A struct made of tables, with the shapes that describe it. It is written to only by the functions
// that say so.
typedef struct {
    union {
        const char *read_only;
        char *base;
    };
    const TableShape *shapes;
    int32_t count;
} Tables;

#define TABLES_OF(state, rows) \
    ((Tables){.read_only = (const char *)(state), .shapes = (rows), .count = COUNT_OF(rows)})

bool tables_equal(Tables a, Tables b);
void tables_copy(Tables to, Tables from);
// Releases the memory and leaves an empty state.
void tables_clear(Tables tables);
