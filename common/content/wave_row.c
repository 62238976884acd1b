// Finding empty cells, split numbers and stray words in a row of waves.
#include "common/content/wave_row.h"

#include "common/base/number.h"

// Whether it is meant as a number, as "12x" is and the date "2027-01-02" is not.
static bool is_numeric(const char *word) {
    word += strspn(word, "+-.");
    return strspn(word, DIGITS) > 0 && !strpbrk(word, "-/:");
}

bool wave_row_is_likely(const TableRow *row) {
    size_t numbers = 0;
    ARRAY_EACH (word, &row->words) {
        numbers += is_numeric(word->text);
    }
    const Word *first = row->words.items;
    bool full_width = row->words.count == WAVE_DEFAULT_COLUMNS + 1;
    return numbers > 2 || numbers * 2 > row->words.count ||
           (numbers == 2 && (is_numeric(first->text) ||
                             (full_width && is_numeric(first[WAVE_DEFAULT_COLUMNS].text)))) ||
           (row->words.count == 1 && strspn(first->text, DIGITS) > 0);
}

static bool is_digit_group(const Word *word) {
    return strlen(word->text) == 3 && strspn(word->text, DIGITS) == 3;
}

// Whether word `index` may be the tail of a number such as 1,000 or 1 000 or 2,5.
static bool may_continue_number(const TableRow *row, size_t index) {
    const Word *word = &row->words.items[index];
    unsigned others = row->gaps & ~(unsigned)word->gap;
    bool group = is_digit_group(word);
    bool padded = group && word->text[0] == '0' && word[-1].text[0] != '0' &&
                  row->words.items[0].text[0] != '0';
    if (word->gap == GAP_BARE_COMMA) {
        return padded || (group && others) || others == GAP_TAB || others == GAP_SEMICOLON;
    }
    size_t spaces = 0;
    for (size_t i = 0; group && i < row->words.count; i++) {
        spaces += row->words.items[i].gap == GAP_SPACE;
    }
    return word->gap == GAP_SPACE && (padded || (group && others && spaces == 1));
}

static bool check_separators(const TableRow *row, Place place, Errors *errors) {
    for (size_t i = 1; i < row->words.count; i++) {
        const Word *word = &row->words.items[i];
        if (is_numeric(word[-1].text) && is_numeric(word->text) && may_continue_number(row, i)) {
            return errors_add(errors, place,
                              "'%s%s%s' may be one number or two: write whole numbers in plain "
                              "digits, with one kind of separator between them",
                              word[-1].text, word->gap == GAP_SPACE ? " " : ",", word->text);
        }
    }
    return true;
}

// Whether two neighbouring cells among the first `count` words read like one 1,500.
static bool has_thousands(const TableRow *row, size_t count) {
    for (const Word *word = row->words.items + 1; word < row->words.items + count; word++) {
        if (word->gap == GAP_BARE_COMMA && word->column == word[-1].column + 1 &&
            is_digit_group(word) && strlen(word[-1].text) <= 3) {
            return true;
        }
    }
    return false;
}

static bool fills_same_cells(const RowShape *shape, const TableRow *row) {
    for (size_t i = 0; i < shape->cells.count; i++) {
        if (row->words.items[i].column != shape->cells.items[i]) {
            return false;
        }
    }
    return true;
}

// Rows need not be padded as their header is, but a 1,500 or a note may make up for an empty cell.
static bool may_have_shifted(const RowShape *shape, const TableRow *row) {
    if (row->words.count != shape->outline->columns.count) {
        return true;
    }
    if (shape->cells.count > 0) {
        return !fills_same_cells(shape, row);
    }
    return row_find_hole(row) > 0 &&
           (shape->outline->has_notes || has_thousands(row, row->words.count));
}

static bool check_under_titles(const RowShape *shape, const TableRow *row, Place place) {
    const Columns *columns = &shape->outline->columns;
    for (size_t i = 0; i < columns->count && i < row->words.count; i++) {
        const Column *column = &columns->items[i];
        const Word *word = &row->words.items[i];
        bool is_count = column->role == COLUMN_ENEMY || column->role == COLUMN_BOSSES;
        if (word->column > column->cell) {
            return errors_add(shape->errors, place, "%s: the cell is empty%s", column->title,
                              is_count ? ": write 0 for none" : "");
        }
        if (word->column < column->cell) {
            return errors_add(shape->errors, place, "'%s' is in a column without a title",
                              word->text);
        }
    }
    return true;
}

static bool report_hole(const TableRow *row, size_t hole, Place place, Errors *errors) {
    return errors_add(errors, place, "cell %d is empty: write 0 for none",
                      row->words.items[hole - 1].column + 2);
}

// Empty cells may pad a table, but only if every row has them in the same places.
static bool check_padding(RowShape *shape, const TableRow *row, Place place) {
    if (shape->cells.count == 0) {
        size_t hole = row_find_hole(row);
        if (hole > 0 && (row->gaps & GAPS_OF_CSV) && !shape->header_is_csv) {
            return report_hole(row, hole, place, shape->errors);
        }
        ARRAY_EACH (word, &row->words) {
            ARRAY_PUSH(&shape->cells, word->column);
        }
        shape->cells_line = place.line;
    }
    return fills_same_cells(shape, row) ||
           errors_add(shape->errors, place,
                      "this row and line %d leave different cells empty: write 0 for none",
                      shape->cells_line);
}

static bool report_width(const TableRow *row, size_t expected, Place place, Errors *errors) {
    size_t hole = row_find_hole(row);
    if (hole > 0 && row->words.count < expected) {
        return report_hole(row, hole, place, errors);
    }
    ARRAY_EACH (word, &row->words) {
        if (!is_numeric(word->text)) {
            return errors_add(errors, place, "'%s' is not a number: a comment starts with #",
                              word->text);
        }
    }
    return errors_add(errors, place, "%zu number%s, expected %zu", row->words.count,
                      row->words.count == 1 ? "" : "s", expected);
}

// Where the notes should start, "500" has more likely been pushed there. So has a health of "110%",
// if a 1,500 can have pushed it. "50% more" has not.
static bool is_cell_too_many(const Columns *columns, const TableRow *row) {
    size_t count = columns->count;
    const Word *word = &row->words.items[count];
    bool goes_on = count + 1 < row->words.count && word[1].gap == GAP_SPACE;
    bool may_be_health =
        !goes_on && columns->items[count - 1].role == COLUMN_HEALTH && has_thousands(row, count);
    return (may_be_health ? number_parse_percent : number_parse)(word->text, 0, &(int64_t){0});
}

bool wave_row_fit(RowShape *shape, TableRow *row, Place place) {
    const Columns *columns = &shape->outline->columns;
    size_t count = columns->count;
    if (shape->outline->has_notes && row->words.count > count) {
        row_truncate(row, count + is_cell_too_many(columns, row));
    }
    if (shape->header_is_csv && (row->gaps & GAPS_OF_CSV) && may_have_shifted(shape, row) &&
        !check_under_titles(shape, row, place)) {
        return false;
    }
    return check_separators(row, place, shape->errors) &&
           (row->words.count == count ? check_padding(shape, row, place)
                                      : report_width(row, count, place, shape->errors));
}
