// Finds a table's cells within their lines.
#include "client/editor/wave_edit.h"

#include "common/base/number.h"
#include "common/base/text.h"

static int line_of(WaveSheet sheet, int32_t row) {
    return sheet.outline->lines.items[row];
}

static int32_t column_count(WaveSheet sheet) {
    return (int32_t)sheet.outline->columns.count;
}

static ColumnRole role_of(WaveSheet sheet, int32_t column) {
    return sheet.outline->columns.items[column].role;
}

static void split(const Page *page, int line, TableRow *words) {
    Errors too_long = {0}; // The reader has said so.
    row_split(words, page_line(page, line), (Place){"", line}, &too_long);
    errors_deinit(&too_long);
}

void sheet_read_row(WaveSheet sheet, int32_t row, TableRow *words) {
    split(sheet.page, line_of(sheet, row), words);
}

// 0 if it is missing, or no number.
static int64_t value_of(WaveSheet sheet, int32_t row, int32_t column) {
    TableRow words = {0};
    int64_t value = 0;
    sheet_read_row(sheet, row, &words);
    bool ok = (size_t)column < words.words.count &&
              number_parse(words.words.items[column].text, 0, &value);
    row_deinit(&words);
    return ok ? value : 0;
}

// Adds a word after the first `count`, or after all if there are fewer.
static void add_word(Page *page, int line, size_t count, const char *text, int width) {
    TableRow words = {0};
    split(page, line, &words);
    unsigned gaps = words.gaps;
    count = count < words.words.count ? count : words.words.count;
    size_t end = count > 0 ? words.words.items[count - 1].end : 0;
    const char *gap = gaps & GAP_SEMICOLON    ? ";"
                      : gaps & GAP_COMMA      ? ", "
                      : gaps & GAP_BARE_COMMA ? ","
                      : gaps & GAP_TAB        ? "\t"
                                              : "  ";
    char *added = text_format("%s%*s", gap, gaps == GAP_SPACE ? width : 0, text);
    page_splice(page, line, end, end, added);
    free(added);
    row_deinit(&words);
}

// Numbers that spaces have aligned to the right stay so.
static void replace_word(Page *page, int line, const Word *word, const char *text) {
    const char *old = page_line(page, line);
    size_t start = word->start;
    while (start > 0 && old[start - 1] == ' ') {
        start--;
    }
    size_t spaces = word->start - start;
    bool aligned = spaces > 1 || (start == 0 && spaces > 0);
    start = aligned ? start + (start > 0) : word->start;
    char *padded = text_format("%*s", aligned ? (int)(word->end - start) : 0, text);
    page_splice(page, line, start, word->end, padded);
    free(padded);
}

static int64_t blank_value(ColumnRole role) {
    return role == COLUMN_HEALTH ? PERCENT : 0;
}

void sheet_set(WaveSheet sheet, int32_t row, int32_t column, int64_t value) {
    int line = line_of(sheet, row);
    TableRow words = {0};
    split(sheet.page, line, &words);
    for (int32_t next = (int32_t)words.words.count; next < column_count(sheet); next++) {
        add_word(sheet.page, line, (size_t)next,
                 number_format(blank_value(role_of(sheet, next)), 0).text, 0);
    }
    split(sheet.page, line, &words);
    NumberText text = number_format(value, 0);
    if ((size_t)column < words.words.count &&
        !text_equal(words.words.items[column].text, text.text)) {
        replace_word(sheet.page, line, &words.words.items[column], text.text);
    }
    row_deinit(&words);
}

int32_t sheet_find_column(WaveSheet sheet, Column like) {
    ARRAY_EACH (column, &sheet.outline->columns) {
        if (column->role == like.role &&
            (like.role != COLUMN_ENEMY || column->enemy == like.enemy)) {
            return (int32_t)(column - sheet.outline->columns.items);
        }
    }
    return -1;
}

static void renumber(WaveSheet sheet) {
    int32_t column = sheet_find_column(sheet, (Column){.role = COLUMN_NUMBER});
    for (int32_t row = 0; column >= 0 && row < sheet_rows(sheet); row++) {
        sheet_set(sheet, row, column, row + 1);
    }
}

static void shift_lines(WaveSheet sheet, int32_t from_row, int by) {
    for (int32_t row = from_row; row < sheet_rows(sheet); row++) {
        sheet.outline->lines.items[row] += by;
    }
}

// `length` is how much of the row's line to copy.
static void copy_row(WaveSheet sheet, int32_t row, size_t length, int32_t after) {
    int line = line_of(sheet, after) + 1;
    page_insert(sheet.page, line, "%.*s", (int)length, page_line(sheet.page, line_of(sheet, row)));
    ARRAY_PUSH(&sheet.outline->lines, 0);
    for (int32_t below = sheet_rows(sheet) - 1; below > after; below--) {
        sheet.outline->lines.items[below] = line_of(sheet, below - 1) + 1;
    }
}

static void insert_blank(WaveSheet sheet, int32_t after) {
    TableRow words = {0};
    sheet_read_row(sheet, after, &words);
    size_t kept = (size_t)min32((int32_t)words.words.count, column_count(sheet));
    copy_row(sheet, after, kept > 0 ? words.words.items[kept - 1].end : 0, after);
    row_deinit(&words);
    for (int32_t column = 0; column < column_count(sheet); column++) {
        if (role_of(sheet, column) != COLUMN_DELAY) {
            sheet_set(sheet, after + 1, column, blank_value(role_of(sheet, column)));
        }
    }
}

void sheet_insert(WaveSheet sheet, RowRange rows) {
    insert_blank(sheet, rows.last);
    renumber(sheet);
}

void sheet_duplicate(WaveSheet sheet, RowRange rows) {
    for (int32_t row = rows.last; row >= rows.first; row--) {
        copy_row(sheet, row, strlen(page_line(sheet.page, line_of(sheet, row))), rows.last);
    }
    renumber(sheet);
}

bool sheet_delete(WaveSheet sheet, RowRange rows) {
    int32_t count = rows.last - rows.first + 1;
    if (count == sheet_rows(sheet)) {
        return false;
    }
    for (int32_t row = rows.last; row >= rows.first; row--) {
        page_remove(sheet.page, line_of(sheet, row));
    }
    ARRAY_REMOVE(&sheet.outline->lines, (size_t)rows.first, (size_t)count);
    shift_lines(sheet, rows.first, -count);
    renumber(sheet);
    return true;
}

bool sheet_move(WaveSheet sheet, RowRange rows, int32_t step) {
    if (rows.first + step < 0 || rows.last + step >= sheet_rows(sheet)) {
        return false;
    }
    for (int32_t i = 0; i <= rows.last - rows.first; i++) {
        int32_t row = step > 0 ? rows.last - i : rows.first + i;
        page_swap(sheet.page, line_of(sheet, row), line_of(sheet, row + step));
    }
    renumber(sheet);
    return true;
}

void sheet_scale(WaveSheet sheet, RowRange rows, int32_t column, int32_t percent) {
    ColumnRole role = role_of(sheet, column);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t each = 0; each < column_count(sheet); each++) {
            int64_t value = role_of(sheet, each) == role ? value_of(sheet, row, each) : 0;
            if (value > 0 && role != COLUMN_NUMBER) {
                int64_t scaled = (clamp32(value, 0, INT32_MAX) * (int64_t)percent + PERCENT / 2);
                sheet_set(sheet, row, each, clamp32(scaled / PERCENT, percent > 0, INT32_MAX));
            }
        }
    }
}

static const char *id_of(const Content *content, Column column) {
    return column.role == COLUMN_ENEMY ? content->enemies.items[column.enemy].id
                                       : COLUMN_NAMES[column.role];
}

static void add_header(WaveSheet sheet, const Content *content) {
    int line = sheet.outline->header_line = line_of(sheet, 0);
    page_insert(sheet.page, line, "%s", id_of(content, sheet.outline->columns.items[0]));
    shift_lines(sheet, 0, 1);
    for (int32_t i = 1; i < column_count(sheet); i++) {
        add_word(sheet.page, line, (size_t)i, id_of(content, sheet.outline->columns.items[i]), 0);
    }
}

void sheet_add_column(WaveSheet sheet, const Content *content, Column column) {
    WaveOutline *outline = sheet.outline;
    if (outline->header_line == 0) {
        add_header(sheet, content);
    }
    const char *id = id_of(content, column);
    TableRow titles = {0};
    split(sheet.page, outline->header_line, &titles);
    add_word(sheet.page, outline->header_line, titles.words.count - outline->has_notes, id, 0);
    row_deinit(&titles);
    ARRAY_EACH (line, &outline->lines) {
        add_word(sheet.page, *line, outline->columns.count,
                 number_format(blank_value(column.role), 0).text, (int)strlen(id));
    }
    TEXT_COPY(column.title, id);
    ARRAY_PUSH(&outline->columns, column);
}

void sheet_copy(WaveSheet sheet, RowRange rows, Buffer *out) {
    for (int32_t row = rows.first - 1; row <= rows.last; row++) {
        for (int32_t column = 0; column < column_count(sheet); column++) {
            NumberText value =
                number_format(row < rows.first ? 0 : value_of(sheet, row, column), 0);
            buffer_printf(out, "%s%c",
                          row < rows.first ? sheet.outline->columns.items[column].title
                                           : value.text,
                          column + 1 < column_count(sheet) ? '\t' : '\n');
        }
    }
}

static void paste_cell(WaveSheet sheet, Cell at, int64_t value) {
    while (at.y >= sheet_rows(sheet)) {
        insert_blank(sheet, sheet_rows(sheet) - 1);
    }
    sheet_set(sheet, at.y, at.x, value);
}

static void paste_table(WaveSheet sheet, const Content *content, int32_t row, WaveSheet pasted) {
    for (int32_t from = 0; from < column_count(pasted); from++) {
        Column column = pasted.outline->columns.items[from];
        if (column.role != COLUMN_NUMBER && sheet_find_column(sheet, column) < 0) {
            sheet_add_column(sheet, content, column);
        }
        for (int32_t i = 0; column.role != COLUMN_NUMBER && i < sheet_rows(pasted); i++) {
            paste_cell(sheet, (Cell){sheet_find_column(sheet, column), row + i},
                       value_of(pasted, i, from));
        }
    }
}

static bool paste_row(WaveSheet sheet, Cell at, const TableRow *words, Place place,
                      Errors *errors) {
    int32_t width = words->words.items[words->words.count - 1].column + 1;
    at.x = width == column_count(sheet) ? 0 : at.x;
    if (at.x + width > column_count(sheet)) {
        return errors_add(errors, place, "%d cells, and there is room for %d", width,
                          column_count(sheet) - at.x);
    }
    if ((words->gaps & GAP_TAB) && words->gaps != GAP_TAB) {
        return errors_add(errors, place, "write whole numbers in plain digits");
    }
    if (at.y >= WAVES_MAX) {
        return errors_add(errors, place, "a table has at most %d waves", WAVES_MAX);
    }
    ARRAY_EACH (word, &words->words) {
        int64_t value = 0;
        if (!number_parse(word->text, 0, &value) ||
            !text_equal(word->text, number_format(value, 0).text)) {
            return errors_add(errors, place, "'%s' is not a whole number", word->text);
        }
        paste_cell(sheet, (Cell){at.x + word->column, at.y}, value);
    }
    return true;
}

static bool paste_block(WaveSheet sheet, Cell at, const Page *pasted, Errors *errors) {
    TableRow words = {0};
    bool ok = true;
    for (int line = 1; ok && line <= page_length(pasted); line++) {
        Place place = {"clipboard", line};
        ok = row_split(&words, page_line(pasted, line), place, errors);
        if (ok && words.words.count > 0) {
            // A spreadsheet's leading tabs are empty cells, where a file's are indentation.
            int32_t empty = (int32_t)strspn(page_line(pasted, line), "\t");
            ARRAY_EACH (word, &words.words) {
                word->column += empty;
            }
            ok = paste_row(sheet, at, &words, place, errors);
            at.y++;
        }
    }
    row_deinit(&words);
    return ok;
}

bool sheet_paste(WaveSheet sheet, const Content *content, Cell at, const char *text,
                 Errors *errors) {
    Source source = {"clipboard", bytes_of_text(text)};
    Page page;
    if (!page_open(&page, source, errors)) {
        return false;
    }
    WaveOutline outline = {0};
    Errors as_table = {0};
    wave_outline_read(&outline, content, source, &as_table);
    bool ok = as_table.count == 0;
    if (outline.header_line == 0) {
        ok = paste_block(sheet, at, &page, errors);
    } else if (ok) {
        paste_table(sheet, content, at.y, (WaveSheet){&page, &outline});
    } else {
        errors_move(errors, &as_table);
    }
    renumber(sheet);
    errors_deinit(&as_table);
    wave_outline_deinit(&outline);
    page_deinit(&page);
    return ok;
}
