// Finds a table's cells within their lines.
#include "client/editor/wave_edit.h"

#include "common/base/number.h"
#include "common/base/text.h"

static int line_of(WaveSheet sheet, int32_t row) {
    return sheet.outline->lines.items[row];
}

// The reader has already said what is wrong with the line.
static void split(WaveSheet sheet, int line, TableRow *words) {
    Errors too_long = {0};
    (line == sheet.outline->header_line ? wave_header_split : row_split)(
        words, page_line(sheet.page, line), (Place){"", line}, &too_long);
    errors_deinit(&too_long);
}

void sheet_read_row(WaveSheet sheet, int32_t row, TableRow *words) {
    split(sheet, line_of(sheet, row), words);
}

bool sheet_parse(WaveSheet sheet, int32_t column, const char *text, int64_t *value) {
    bool is_percent = sheet_role(sheet, column) == COLUMN_HEALTH;
    return (is_percent ? number_parse_percent : number_parse)(text, 0, value);
}

int64_t sheet_value(WaveSheet sheet, int32_t row, int32_t column) {
    TableRow words = {0};
    int64_t value = 0;
    sheet_read_row(sheet, row, &words);
    bool ok = (size_t)column < words.words.count &&
              sheet_parse(sheet, column, words.words.items[column].text, &value);
    row_deinit(&words);
    return ok ? value : 0;
}

// Adds a word after the first `count`, or after all if there are fewer.
static void add_word(WaveSheet sheet, int line, size_t count, const char *text, int width) {
    TableRow words = {0};
    split(sheet, line, &words);
    unsigned gaps = words.gaps;
    count = count < words.words.count ? count : words.words.count;
    size_t end = count > 0 ? words.words.items[count - 1].end : 0;
    const char *gap = gaps & GAP_SEMICOLON    ? ";"
                      : gaps & GAP_COMMA      ? ", "
                      : gaps & GAP_BARE_COMMA ? ","
                      : gaps & GAP_TAB        ? "\t"
                                              : "  ";
    char *added = text_format("%s%*s", gap, gaps == GAP_SPACE ? width : 0, text);
    page_splice(sheet.page, line, end, end, added);
    free(added);
    row_deinit(&words);
}

// Its quotes and percent sign stay, and so does an alignment to the right by spaces.
static void replace_word(Page *page, int line, const Word *word, const char *number) {
    const char *old = page_line(page, line);
    const char *quote = old[word->start] == '"' ? "\"" : "";
    char *text =
        text_format("%s%s%s%s", quote, number, text_ends_with(word->text, "%") ? "%" : "", quote);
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
    free(text);
}

static int64_t blank_value(ColumnRole role) {
    return role == COLUMN_HEALTH ? PERCENT : 0;
}

void sheet_set(WaveSheet sheet, int32_t row, int32_t column, int64_t value) {
    int line = line_of(sheet, row);
    TableRow words = {0};
    split(sheet, line, &words);
    for (int32_t next = (int32_t)words.words.count; next < sheet_columns(sheet); next++) {
        add_word(sheet, line, (size_t)next,
                 number_format(blank_value(sheet_role(sheet, next)), 0).text, 0);
    }
    split(sheet, line, &words);
    NumberText text = number_format(value, 0);
    if ((size_t)column < words.words.count &&
        !text_equal(words.words.items[column].text, text.text)) {
        replace_word(sheet.page, line, &words.words.items[column], text.text);
    }
    row_deinit(&words);
}

int32_t sheet_find_column(WaveSheet sheet, Column like) {
    ARRAY_EACH (column, &sheet.outline->columns) {
        if (column_is_like(column, &like)) {
            return (int32_t)(column - sheet.outline->columns.items);
        }
    }
    return -1;
}

void sheet_renumber(WaveSheet sheet) {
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

void sheet_insert_blank(WaveSheet sheet, int32_t after) {
    TableRow words = {0};
    sheet_read_row(sheet, after, &words);
    size_t kept = (size_t)min32((int32_t)words.words.count, sheet_columns(sheet));
    copy_row(sheet, after, kept > 0 ? words.words.items[kept - 1].end : 0, after);
    row_deinit(&words);
    for (int32_t column = 0; column < sheet_columns(sheet); column++) {
        if (sheet_role(sheet, column) != COLUMN_DELAY) {
            sheet_set(sheet, after + 1, column, blank_value(sheet_role(sheet, column)));
        }
    }
}

void sheet_insert(WaveSheet sheet, RowRange rows) {
    sheet_insert_blank(sheet, rows.last);
    sheet_renumber(sheet);
}

void sheet_duplicate(WaveSheet sheet, RowRange rows) {
    for (int32_t row = rows.last; row >= rows.first; row--) {
        copy_row(sheet, row, strlen(page_line(sheet.page, line_of(sheet, row))), rows.last);
    }
    sheet_renumber(sheet);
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
    sheet_renumber(sheet);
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
    sheet_renumber(sheet);
    return true;
}

void sheet_scale(WaveSheet sheet, RowRange rows, int32_t column, int32_t percent) {
    ColumnRole role = sheet_role(sheet, column);
    for (int32_t row = rows.first; row <= rows.last; row++) {
        for (int32_t each = 0; each < sheet_columns(sheet); each++) {
            int64_t value = sheet_role(sheet, each) == role ? sheet_value(sheet, row, each) : 0;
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
    for (int32_t i = 1; i < sheet_columns(sheet); i++) {
        add_word(sheet, line, (size_t)i, id_of(content, sheet.outline->columns.items[i]), 0);
    }
}

void sheet_add_column(WaveSheet sheet, const Content *content, Column column) {
    WaveOutline *outline = sheet.outline;
    if (outline->header_line == 0) {
        add_header(sheet, content);
    }
    const char *id = id_of(content, column);
    TableRow titles = {0};
    split(sheet, outline->header_line, &titles);
    add_word(sheet, outline->header_line, titles.words.count - outline->has_notes, id, 0);
    row_deinit(&titles);
    ARRAY_EACH (line, &outline->lines) {
        add_word(sheet, *line, outline->columns.count,
                 number_format(blank_value(column.role), 0).text, (int)strlen(id));
    }
    TEXT_COPY(column.title, id);
    ARRAY_PUSH(&outline->columns, column);
}
