// Copies rows of waves, and pastes tables and blocks of cells.
#include "client/editor/wave_clipboard.h"

#include "common/base/number.h"

void sheet_copy(WaveSheet sheet, RowRange rows, Buffer *out) {
    for (int32_t row = rows.first - 1; row <= rows.last; row++) {
        for (int32_t column = 0; column < sheet_columns(sheet); column++) {
            NumberText value =
                number_format(row < rows.first ? 0 : sheet_value(sheet, row, column), 0);
            buffer_printf(out, "%s%c",
                          row < rows.first ? sheet.outline->columns.items[column].title
                                           : value.text,
                          column + 1 < sheet_columns(sheet) ? '\t' : '\n');
        }
    }
}

static void paste_cell(WaveSheet sheet, Cell at, int64_t value) {
    while (at.y >= sheet_rows(sheet)) {
        sheet_insert_blank(sheet, sheet_rows(sheet) - 1);
    }
    sheet_set(sheet, at.y, at.x, value);
}

static void paste_table(WaveSheet sheet, const Content *content, int32_t row, WaveSheet pasted) {
    for (int32_t from = 0; from < sheet_columns(pasted); from++) {
        Column column = pasted.outline->columns.items[from];
        if (column.role != COLUMN_NUMBER && sheet_find_column(sheet, column) < 0) {
            sheet_add_column(sheet, content, column);
        }
        for (int32_t i = 0; column.role != COLUMN_NUMBER && i < sheet_rows(pasted); i++) {
            paste_cell(sheet, (Cell){sheet_find_column(sheet, column), row + i},
                       sheet_value(pasted, i, from));
        }
    }
}

static bool is_whole_row(WaveSheet sheet, const TableRow *words) {
    return words->words.items[words->words.count - 1].column + 1 == sheet_columns(sheet);
}

static bool paste_row(WaveSheet sheet, Cell at, const TableRow *words, Place place,
                      Errors *errors) {
    int32_t width = words->words.items[words->words.count - 1].column + 1;
    at.x = is_whole_row(sheet, words) ? 0 : at.x;
    // A spreadsheet parts cells with tabs, so its "1,500" is one. Only a file's line has others.
    bool from_file = !(words->gaps & GAP_TAB) && is_whole_row(sheet, words) && width > 2;
    if ((words->gaps & ~(unsigned)GAP_TAB) && !from_file) {
        return errors_add(errors, place, "write whole numbers in plain digits, with tabs between");
    }
    if (at.x + width > sheet_columns(sheet)) {
        return errors_add(errors, place, "%d cells, and there is room for %d", width,
                          sheet_columns(sheet) - at.x);
    }
    if (at.y >= WAVES_MAX) {
        return errors_add(errors, place, "a table has at most %d waves", WAVES_MAX);
    }
    ARRAY_EACH (word, &words->words) {
        Cell cell = {at.x + word->column, at.y};
        int64_t value = 0;
        bool is_tail = word->text[0] == '0' && strspn(word->text, DIGITS) > 1; // As of "1,050".
        if (is_tail || !sheet_parse(sheet, cell.x, word->text, &value)) {
            return errors_add(errors, place, "'%s' is not a whole number", word->text);
        }
        paste_cell(sheet, cell, value);
    }
    return true;
}

static bool paste_block(WaveSheet sheet, Cell at, const Page *pasted, Errors *errors) {
    TableRow words = {0};
    int32_t empty_rows = 0;
    bool ok = true;
    for (int line = 1; ok && line <= page_length(pasted); line++) {
        const char *text = page_line(pasted, line);
        Place place = {"clipboard", line};
        // A spreadsheet's leading tabs are empty cells, where a file's are indentation.
        size_t empty_cells = strspn(text, "\t");
        empty_rows += text[empty_cells] == '\0';
        ok = row_split(&words, text, place, errors);
        if (ok && words.words.count > 0) {
            ARRAY_EACH (word, &words.words) {
                word->column += (int32_t)empty_cells;
            }
            // Between whole waves they are spacing, and within a few columns they are waves.
            at.y += is_whole_row(sheet, &words) ? 0 : empty_rows;
            empty_rows = 0;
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
    sheet_renumber(sheet);
    errors_deinit(&as_table);
    wave_outline_deinit(&outline);
    page_deinit(&page);
    return ok;
}
