// A line of a table as words, whether it was typed or saved by a spreadsheet.
#pragma once

#include "common/base/errors.h"

enum {
    ROW_WORDS_MAX = 512,
    WORD_BYTES_MAX = 1024,
    TITLE_ROWS_MAX = 16,
};

// What stands between a word and the one before it. Each is a bit, so that they form sets.
typedef enum {
    GAP_NONE = 0, // Before the first word.
    GAP_SPACE = 1,
    GAP_TAB = 2,
    GAP_BARE_COMMA = 4,
    GAP_COMMA = 8, // With spaces or quotes beside it.
    GAP_SEMICOLON = 16,
    GAPS_OF_CSV = GAP_BARE_COMMA | GAP_COMMA | GAP_SEMICOLON,
} Gap;

typedef struct {
    const char *text; // Never empty. What is in quotes is one word.
    Gap gap;
    int32_t column;    // From 0, counting empty cells as a spreadsheet would.
    size_t start, end; // Where it stands in the line, with its quotes.
} Word;

// All zeros is an empty row.
typedef struct {
    ARRAY(Word) words;
    unsigned gaps;       // Every Gap in it.
    bool has_open_quote; // As where a spreadsheet's cell goes on in the next line.
    Buffer texts;
} TableRow;

// Replaces the row's words with those before the line's # comment. Fails past the limits.
bool row_split(TableRow *row, const char *line, Place place, Errors *errors);
// The same, but no comment starts within the first `kept` bytes.
bool row_split_keeping(TableRow *row, const char *line, size_t kept, Place place, Errors *errors);
// Keeps the first `count` words, of which there are at least that many.
void row_truncate(TableRow *row, size_t count);
// The index of the first word with an empty cell between it and the word before, or 0.
size_t row_find_hole(const TableRow *row);
void row_deinit(TableRow *row);
