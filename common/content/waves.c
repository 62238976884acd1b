// The table of waves: its title, header and rows.
#include "common/base/number.h"
#include "common/content/wave_row.h"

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
    int suspects;           // Lines of the preamble that were searched for a hidden header.
    int hidden_header_line; // 0 if none had one.

    WaveOutline outline; // It has no columns until the header or the first wave.
    bool columns_known;
    RowShape shape;

    int32_t last_number; // In the `wave` column.
    int32_t last_numbered_row;
} WaveReader;

static int32_t rows_seen(const WaveReader *table) {
    return (int32_t)table->outline.lines.count;
}

// Rows that were sorted or lost would otherwise play in an order that the numbers deny.
static void check_number(WaveReader *table, int32_t number) {
    int32_t expected = table->last_number + rows_seen(table) - table->last_numbered_row;
    if (table->last_numbered_row > 0 && number != expected && number != rows_seen(table)) {
        errors_add(table->errors, table->place, "this wave is numbered %d, expected %d", number,
                   expected);
    }
    table->last_number = number;
    table->last_numbered_row = rows_seen(table);
}

static bool read_cell(const WaveReader *table, const Column *column, const char *text,
                      int32_t *value) {
    if (*text == '#') {
        return errors_add(table->errors, table->place, "%s: '%s' is a formula that failed",
                          column->title, text);
    }
    Key key = {.name = column->title,
               .size = sizeof *value,
               .least = RANGES[column->role].least,
               .most = RANGES[column->role].most,
               .percent = column->role == COLUMN_HEALTH};
    return key_read(&key, text, table->place, value, table->errors);
}

static void read_wave(WaveReader *table) {
    Waves *waves = &table->reader->content->waves;
    int32_t values[COLUMN_ENEMY + 1] = {[COLUMN_HEALTH] = PERCENT};
    int32_t total = 0;
    bool ok = true;
    for (size_t i = 0; i < table->outline.columns.count; i++) {
        const Column *column = &table->outline.columns.items[i];
        int32_t *value = &values[column->role];
        if (!read_cell(table, column, table->row.words.items[i].text, value)) {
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

static void take_header(WaveReader *table) {
    WaveOutline *outline = &table->outline;
    outline->header_line = table->place.line;
    table->columns_known = wave_header_check(table->reader, &outline->columns, table->place);
    table->shape.header_is_csv = table->row.gaps & GAPS_OF_CSV;
    outline->has_notes = outline->columns.items[outline->columns.count - 1].role == COLUMN_NOTES;
    outline->columns.count -= outline->has_notes;
}

static bool in_preamble(const WaveReader *table) {
    return table->outline.header_line == 0 && table->outline.columns.count == 0;
}

// The search is slow, and a file may hold any number of comments.
static void note_hidden_header(WaveReader *table, const char *line) {
    if (table->suspects < TITLE_ROWS_MAX && strchr(line, '#') && strcasestr(line, "delay")) {
        table->suspects++;
        if (wave_header_is_hidden_in(table->reader->content, line)) {
            table->hidden_header_line = table->place.line;
        }
    }
}

static void take_default_columns(WaveReader *table) {
    const Content *content = table->reader->content;
    wave_header_default(content, &table->outline.columns);
    table->columns_known =
        !table->reader->kinds_missing || content->enemies.count >= WAVE_DEFAULT_COLUMNS;
    if (table->hidden_header_line > 0) {
        table->columns_known = errors_add(
            table->errors, (Place){table->place.file, table->hidden_header_line},
            "a # makes this header a comment: take it out, or write 'wave' if it titles a column");
    }
}

// Takes the row if it is a title or the header.
static bool read_preamble(WaveReader *table) {
    const Content *content = table->reader->content;
    Columns *columns = &table->outline.columns;
    if (wave_row_is_likely(&table->row) || table->titles == TITLE_ROWS_MAX) {
        take_default_columns(table);
        return false;
    }
    if (wave_header_match(content, &table->row, columns)) {
        take_header(table);
    } else {
        columns->count = 0;
        table->titles++;
    }
    return true;
}

static bool split(WaveReader *table, const char *line) {
    return (in_preamble(table) ? wave_header_split : row_split)(&table->row, line, table->place,
                                                                table->errors);
}

// Whether the first quote of `rest` can end a cell, and comes before any line that starts as a wave
// does. If not, an open quote is only a slip in a title or a note.
static bool quote_closes(const char *rest) {
    const char *quote = strchr(rest, '"');
    for (const char *line = rest; quote && line <= quote; line += strcspn(line, "\r\n") + 1) {
        if (strspn(line + strspn(line, " \t,;\""), DIGITS) > 0) {
            return false;
        }
    }
    return quote && strchr("\" \t,;\r\n", quote[1]);
}

// Joins a line whose quote is open with the lines up to the one that closes it.
static const char *join_lines(const char *line, Lines *lines, Buffer *joined) {
    buffer_append(joined, bytes_of_text(line));
    for (bool open = true; open && (!strchr(line, '"') || quote_closes(lines->rest));) {
        line = lines_next(lines);
        buffer_printf(joined, " %s", line);
        for (const char *at = line; *at; at++) {
            open ^= *at == '"';
        }
    }
    return buffer_text(joined);
}

static void add_wave(WaveReader *table, bool readable) {
    ARRAY_PUSH(&table->outline.lines, table->place.line);
    if (rows_seen(table) > WAVES_MAX) {
        errors_add(table->errors, table->place, "a table has at most %d waves", WAVES_MAX);
    } else if (readable && table->columns_known &&
               wave_row_fit(&table->shape, &table->row, table->place)) {
        read_wave(table);
    }
}

static void read_line(WaveReader *table, const char *line, Lines *lines) {
    table->place = lines->place;
    Buffer joined = {0};
    bool readable = split(table, line);
    if (in_preamble(table)) {
        note_hidden_header(table, line);
    }
    bool runs_on = readable && table->row.has_open_quote && quote_closes(lines->rest);
    bool in_first_cell = runs_on && in_preamble(table) && *table->row.words.items[0].text == '"';
    if (runs_on) {
        readable = split(table, join_lines(line, lines, &joined));
    }
    if (!readable ||
        (table->row.words.count > 0 && !(in_preamble(table) && read_preamble(table)))) {
        add_wave(table, readable);
    }
    // Only a title or the header's first cell may: the editors need the rest of a row on one line.
    if (in_first_cell && table->outline.header_line > 0) {
        table->outline.header_line = lines->place.line;
    } else if (runs_on && !in_preamble(table)) {
        errors_add(table->errors, table->place,
                   "a quoted cell runs on to line %d: take the line break out of it",
                   lines->place.line);
    }
    ARRAY_FREE(&joined);
}

void waves_read(ContentReader *reader, Source source) {
    Lines lines;
    if (!lines_open(&lines, source, reader->errors)) {
        return;
    }
    WaveReader table = {.reader = reader, .errors = reader->errors};
    table.shape = (RowShape){.outline = &table.outline, .errors = reader->errors};
    for (char *line; rows_seen(&table) <= WAVES_MAX && (line = lines_next(&lines));) {
        read_line(&table, line, &lines);
    }
    if (rows_seen(&table) == 0) {
        errors_add(reader->errors, (Place){source.name, 0},
                   "there are no waves: each is a line such as '5 0 10 0 0 100'");
    }
    ARRAY_EACH (column, &table.outline.columns) {
        if (column->role == COLUMN_ENEMY) {
            ARRAY_PUSH(&reader->content->waves.columns, column->enemy);
        }
    }
    if (reader->wave_outline) {
        *reader->wave_outline = table.outline;
    } else {
        wave_outline_deinit(&table.outline);
    }
    ARRAY_FREE(&table.shape.cells);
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
