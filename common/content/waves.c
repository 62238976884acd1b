// The table of waves: its title, header and rows.
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/content/draft.h"

static const struct {
    int32_t least;
    int32_t most;
} RANGES[] = {
    [COLUMN_DELAY] = {0, WAVE_DELAY_MS_MAX}, [COLUMN_HEALTH] = {1, WAVE_HEALTH_PERCENT_MAX},
    [COLUMN_BOSSES] = {0, WAVE_ENEMIES_MAX}, [COLUMN_NUMBER] = {0, WAVES_MAX},
    [COLUMN_ENEMY] = {0, WAVE_ENEMIES_MAX},
};

typedef struct {
    ContentReader *reader;
    Errors *errors;
    Place place;
    TableRow row;
    int titles;
    int32_t rows_seen;
    WaveOutline outline;

    Columns columns; // Empty until the header or the first wave.
    bool has_header;
    bool has_notes; // After the columns.
    bool columns_known;

    ARRAY(int32_t) layout; // The cells that the first full row fills.
    int layout_line;
    int32_t last_number; // In the `wave` column.
    int32_t last_numbered_row;
} WaveReader;

// Whether it is meant as a number, as "12x" is and the date "2027-01-02" is not.
static bool is_numeric(const char *word) {
    word += strspn(word, "+-.");
    return strspn(word, DIGITS) > 0 && !strpbrk(word, "-/:");
}

// A mistyped wave must not pass for a title.
static bool looks_like_wave(const TableRow *row) {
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

// Whether word `index` may be the tail of a number such as 1,000 or 1 000 or 2,5.
static bool may_continue_number(const TableRow *row, size_t index) {
    const Word *word = &row->words.items[index];
    unsigned others = row->gaps & ~(unsigned)word->gap;
    bool group = strlen(word->text) == 3 && strspn(word->text, DIGITS) == 3;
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

static bool check_separators(const WaveReader *table) {
    const TableRow *row = &table->row;
    for (size_t i = 1; i < row->words.count; i++) {
        const Word *word = &row->words.items[i];
        if (is_numeric(word[-1].text) && is_numeric(word->text) && may_continue_number(row, i)) {
            return errors_add(table->errors, table->place,
                              "'%s%s%s' may be one number or two: write whole numbers in plain "
                              "digits, with one kind of separator between them",
                              word[-1].text, word->gap == GAP_SPACE ? " " : ",", word->text);
        }
    }
    return true;
}

static bool report_hole(const WaveReader *table, size_t hole) {
    return errors_add(table->errors, table->place, "cell %d is empty: write 0 for none",
                      table->row.words.items[hole - 1].column + 2);
}

// Empty cells may pad a table, but only if every row has them in the same places.
static bool check_layout(WaveReader *table) {
    const TableRow *row = &table->row;
    size_t hole = row_find_hole(row);
    if (table->layout.count == 0) {
        if (hole > 0 && (row->gaps & GAPS_OF_CSV) && !table->has_header) {
            return report_hole(table, hole);
        }
        ARRAY_EACH (word, &row->words) {
            ARRAY_PUSH(&table->layout, word->column);
        }
        table->layout_line = table->place.line;
    }
    for (size_t i = 0; i < table->layout.count; i++) {
        if (row->words.items[i].column != table->layout.items[i]) {
            return errors_add(table->errors, table->place,
                              "this row and line %d leave different cells empty: write 0 for none",
                              table->layout_line);
        }
    }
    return true;
}

// A bare number is never a note: it is more likely a cell too many.
static void drop_notes(WaveReader *table) {
    size_t count = table->columns.count;
    if (table->has_notes && table->row.words.count > count &&
        !number_parse(table->row.words.items[count].text, 0, &(int64_t){0})) {
        row_truncate(&table->row, count);
    }
}

static bool check_shape(WaveReader *table) {
    drop_notes(table);
    const TableRow *row = &table->row;
    if (!check_separators(table) || !table->columns_known) {
        return false;
    }
    if (row->words.count == table->columns.count) {
        return check_layout(table);
    }
    size_t hole = row_find_hole(row);
    if (hole > 0 && row->words.count < table->columns.count) {
        return report_hole(table, hole);
    }
    ARRAY_EACH (word, &row->words) {
        if (!is_numeric(word->text)) {
            return errors_add(table->errors, table->place,
                              "'%s' is not a number: a comment starts with #", word->text);
        }
    }
    return errors_add(table->errors, table->place, "%zu number%s, expected %zu", row->words.count,
                      row->words.count == 1 ? "" : "s", table->columns.count);
}

// Rows that were sorted or lost would otherwise play in an order that the numbers deny.
static void check_number(WaveReader *table, int32_t number) {
    int32_t expected = table->last_number + table->rows_seen - table->last_numbered_row;
    if (table->last_numbered_row > 0 && number != expected && number != table->rows_seen) {
        errors_add(table->errors, table->place, "this wave is numbered %d, expected %d", number,
                   expected);
    }
    table->last_number = number;
    table->last_numbered_row = table->rows_seen;
}

static void read_wave(WaveReader *table) {
    Waves *waves = &table->reader->content->waves;
    int32_t values[COLUMN_ENEMY + 1] = {[COLUMN_HEALTH] = PERCENT};
    int32_t total = 0;
    bool ok = true;
    ARRAY_EACH (column, &table->columns) {
        const char *text = table->row.words.items[column - table->columns.items].text;
        Key key = {.name = column->title,
                   .size = sizeof(int32_t),
                   .least = RANGES[column->role].least,
                   .most = RANGES[column->role].most};
        int32_t *value = &values[column->role];
        if (*text == '#') {
            ok = errors_add(table->errors, table->place, "%s: '%s' is a formula that failed",
                            column->title, text);
        } else if (!key_read(&key, text, table->place, value, table->errors)) {
            ok = false;
        } else if (column->role == COLUMN_NUMBER) {
            check_number(table, *value);
        } else if (column->role == COLUMN_ENEMY) {
            ARRAY_PUSH(&waves->counts, *value);
            total += *value;
        }
    }
    if (total > WAVE_ENEMIES_MAX) {
        errors_add(table->errors, table->place, "%d enemies, and a wave has at most %d", total,
                   WAVE_ENEMIES_MAX);
    } else if (ok && values[COLUMN_BOSSES] > total) {
        errors_add(table->errors, table->place, "%d bosses among only %d enemies",
                   values[COLUMN_BOSSES], total);
    }
    ARRAY_PUSH(&waves->rows,
               (Wave){total, values[COLUMN_DELAY], values[COLUMN_HEALTH], values[COLUMN_BOSSES]});
}

// Takes the row if it is a title or the header.
static bool read_preamble(WaveReader *table) {
    const Content *content = table->reader->content;
    if (!looks_like_wave(&table->row) && table->titles < TITLE_ROWS_MAX) {
        table->has_header = wave_header_match(content, &table->row, &table->columns);
        if (table->has_header) {
            table->outline.header_line = table->place.line;
            table->columns_known = wave_header_check(table->reader, &table->columns, table->place);
            table->has_notes = table->columns.items[table->columns.count - 1].role == COLUMN_NOTES;
            table->columns.count -= table->has_notes;
        } else {
            table->columns.count = 0;
            table->titles++;
        }
        return true;
    }
    wave_header_default(content, &table->columns);
    table->columns_known =
        !table->reader->kinds_missing || content->enemies.count >= WAVE_DEFAULT_COLUMNS;
    return false;
}

// A spreadsheet's column of wave numbers is often headed "#" or "Wave #", which is no comment.
static char *spell_out_number_sign(const char *line) {
    const char *sign = strchr(line, '#');
    const char *after = sign ? sign + 1 + (sign[1] == '"') : "";
    if (strspn(after, ",;\t") != 1 || !strcasestr(after, "delay")) {
        return text_format("%s", line);
    }
    return text_format("%.*snumber%s", (int)(sign - line), line, sign + 1);
}

static void read_line(WaveReader *table, const char *line) {
    bool in_preamble = !table->has_header && table->columns.count == 0;
    char *spelt = in_preamble ? spell_out_number_sign(line) : NULL;
    bool split = row_split(&table->row, spelt ? spelt : line, table->place, table->errors);
    free(spelt);
    if (split && (table->row.words.count == 0 || (in_preamble && read_preamble(table)))) {
        return;
    }
    ARRAY_PUSH(&table->outline.lines, table->place.line);
    if (++table->rows_seen > WAVES_MAX) {
        errors_add(table->errors, table->place, "a table has at most %d waves", WAVES_MAX);
    } else if (split && check_shape(table)) {
        read_wave(table);
    }
}

void waves_read(ContentReader *reader, Source source) {
    Lines lines;
    if (!lines_open(&lines, source, reader->errors)) {
        return;
    }
    WaveReader table = {.reader = reader, .errors = reader->errors};
    for (char *line; table.rows_seen <= WAVES_MAX && (line = lines_next(&lines));) {
        table.place = lines.place;
        read_line(&table, line);
    }
    if (table.rows_seen == 0) {
        errors_add(reader->errors, (Place){source.name, 0},
                   "there are no waves: each is a line such as '5 0 10 0 0 100'");
    }
    ARRAY_EACH (column, &table.columns) {
        if (column->role == COLUMN_ENEMY) {
            ARRAY_PUSH(&reader->content->waves.columns, column->enemy);
        }
    }
    table.outline.columns = table.columns;
    table.outline.has_notes = table.has_notes;
    if (reader->wave_outline) {
        *reader->wave_outline = table.outline;
    } else {
        wave_outline_deinit(&table.outline);
    }
    ARRAY_FREE(&table.layout);
    row_deinit(&table.row);
    lines_close(&lines);
}

void waves_write(const Content *content, Buffer *out) {
    const Waves *waves = &content->waves;
    bool has_health = false;
    bool has_bosses = false;
    ARRAY_EACH (wave, &waves->rows) {
        has_health |= wave->health_percent != PERCENT;
        has_bosses |= wave->bosses > 0;
    }
    if (has_health) {
        buffer_printf(out, "%s;", COLUMN_NAMES[COLUMN_HEALTH]);
    }
    if (has_bosses) {
        buffer_printf(out, "%s;", COLUMN_NAMES[COLUMN_BOSSES]);
    }
    ARRAY_EACH (kind, &waves->columns) {
        buffer_printf(out, "%s;", content->enemies.items[*kind].id);
    }
    buffer_printf(out, "%s\n", COLUMN_NAMES[COLUMN_DELAY]);
    const int32_t *count = waves->counts.items;
    ARRAY_EACH (wave, &waves->rows) {
        if (has_health) {
            buffer_printf(out, "%d;", wave->health_percent);
        }
        if (has_bosses) {
            buffer_printf(out, "%d;", wave->bosses);
        }
        for (size_t i = 0; i < waves->columns.count; i++) {
            buffer_printf(out, "%d;", *count++);
        }
        buffer_printf(out, "%d\n", wave->delay_ms);
    }
}
