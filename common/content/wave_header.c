// Matching the words of a header with enemies and the other columns.
#include "common/content/wave_header.h"

#include <utf8proc.h>

#include "common/base/number.h"
#include "common/base/text.h"

enum {
    TITLE_WORDS_MAX = 4
};

const char *const COLUMN_NAMES[] = {"delay_ms", "health_percent", "boss_count", "wave_number",
                                    NULL};

// A title with only its letters and digits, in one case: "Delay (ms)" is "delayms".
typedef struct {
    char text[LABEL_BYTES];
} Folded;

// The other names of the columns that are not enemies, folded.
static const char *const *const ALIASES[] = {
    [COLUMN_DELAY] = (const char *const[]){"delay", "delayms", "delayinms", "delaymilliseconds",
                                           "spawndelay", "spawndelayms", NULL},
    [COLUMN_HEALTH] = (const char *const[]){"health", "healthpercent", NULL},
    [COLUMN_BOSSES] = (const char *const[]){"boss", "bosses", "bosscount", NULL},
    [COLUMN_NUMBER] =
        (const char *const[]){"wave", "waves", "wavenumber", "waveno", "no", "number", NULL},
    [COLUMN_NOTES] = (const char *const[]){"note", "notes", "comment", "comments", "remarks", NULL},
};

typedef struct {
    const Content *content;
    Folded ids[ENEMY_KINDS_MAX];
    Folded names[ENEMY_KINDS_MAX];
} Matcher;

bool wave_header_reserves(const char *id) {
    return choice_find(COLUMN_NAMES, id) >= 0;
}

bool wave_header_split(TableRow *row, const char *line, Place place, Errors *errors) {
    const char *sign = strchr(line, '#');
    const char *after = sign ? sign + 1 + (sign[1] == '"') : "";
    bool is_title = strspn(after, ",;\t") == 1 && strcasestr(after, "delay");
    return row_split_keeping(row, line, is_title ? (size_t)(after - line) : 0, place, errors);
}

static Folded fold(const char *title) {
    Folded folded = {0};
    uint8_t *lower = utf8proc_NFKC_Casefold((const uint8_t *)title);
    size_t length = 0;
    for (const uint8_t *byte = lower; byte && *byte && length + 1 < sizeof folded.text; byte++) {
        if (*byte > INT8_MAX || (*byte != '_' && strchr(ID_LETTERS, *byte))) {
            folded.text[length++] = (char)*byte;
        }
    }
    free(lower);
    return folded;
}

static bool is_name_or_plural(const char *word, const char *name) {
    static const char *const ENDINGS[][2] = {{"", ""},     {"", "s"},    {"", "es"},
                                             {"y", "ies"}, {"f", "ves"}, {"an", "en"}};
    size_t shared = 0;
    while (name[shared] && name[shared] == word[shared]) {
        shared++;
    }
    for (size_t i = 0; shared > 0 && i < COUNT_OF(ENDINGS); i++) {
        if (text_equal(name + shared, ENDINGS[i][0]) && text_equal(word + shared, ENDINGS[i][1])) {
            return true;
        }
    }
    return false;
}

// An exact id always wins. Any looser spelling must fit one column alone.
static void identify(const Matcher *matcher, Column *column) {
    int role =
        text_equal(column->title, "#") ? COLUMN_NUMBER : choice_find(COLUMN_NAMES, column->title);
    column->enemy = content_find_enemy(matcher->content, column->title);
    if (role >= 0 || column->enemy >= 0) {
        column->role = role >= 0 ? (ColumnRole)role : COLUMN_ENEMY;
        return;
    }
    Folded word = fold(column->title);
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++) {
        if (ALIASES[i] && choice_find(ALIASES[i], word.text) >= 0) {
            column->role = (ColumnRole)i;
        }
    }
    for (int32_t kind = 0; kind < (int32_t)matcher->content->enemies.count; kind++) {
        if (is_name_or_plural(word.text, matcher->ids[kind].text) ||
            is_name_or_plural(word.text, matcher->names[kind].text)) {
            column->role = column->role == COLUMN_UNKNOWN ? COLUMN_ENEMY : COLUMN_AMBIGUOUS;
            column->enemy = kind;
        }
    }
}

static Column column_of(const Matcher *matcher, const Word *words, size_t count) {
    Buffer title = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&title, "%s%s", i > 0 ? " " : "", words[i].text);
    }
    Column column = {.role = COLUMN_UNKNOWN};
    if (TEXT_COPY(column.title, buffer_text(&title))) {
        identify(matcher, &column);
    }
    ARRAY_FREE(&title);
    return column;
}

// Adds the column that starts at word `first`, and returns how many words its title has. Where
// only spaces separate, that is the longest run of words which means something.
static size_t add_column(const Matcher *matcher, const TableRow *row, size_t first,
                         Columns *columns) {
    const Word *words = row->words.items + first;
    size_t cell = 1;
    while (first + cell < row->words.count && words[cell].gap == GAP_SPACE) {
        cell++;
    }
    size_t count = cell < TITLE_WORDS_MAX ? cell : TITLE_WORDS_MAX;
    Column column = column_of(matcher, words, count);
    while (column.role == COLUMN_UNKNOWN && count > 1 && !(row->gaps & GAPS_OF_CSV)) {
        column = column_of(matcher, words, --count);
    }
    // The spaces within earlier titles began no cells.
    column.cell = words->column - (int32_t)(first - columns->count);
    ARRAY_PUSH(columns, column);
    return count;
}

static size_t count_role(const Columns *columns, ColumnRole role) {
    size_t count = 0;
    ARRAY_EACH (column, columns) {
        count += column->role == role;
    }
    return count;
}

static size_t default_enemy_columns(const Content *content) {
    return (size_t)min32((int32_t)content->enemies.count, WAVE_DEFAULT_COLUMNS);
}

// A misspelt header must not pass for a title: its rows would be read in the default order.
static bool looks_like_header(const Content *content, const TableRow *row, const Columns *columns) {
    size_t known = columns->count - count_role(columns, COLUMN_UNKNOWN);
    bool full_width = columns->count > default_enemy_columns(content);
    bool has_delay = count_role(columns, COLUMN_DELAY) > 0;
    if (row->gaps & ~(unsigned)GAP_SPACE) {
        return full_width || has_delay || count_role(columns, COLUMN_ENEMY) > 0;
    }
    bool only_enemies = count_role(columns, COLUMN_ENEMY) == columns->count;
    return columns->count > 1 && (only_enemies || (has_delay && full_width) ||
                                  ((has_delay || full_width) && known * 2 >= columns->count));
}

bool wave_header_match(const Content *content, const TableRow *row, Columns *columns) {
    Matcher matcher = {.content = content};
    for (size_t kind = 0; kind < content->enemies.count; kind++) {
        matcher.ids[kind] = fold(content->enemies.items[kind].id);
        matcher.names[kind] = fold(content->enemies.items[kind].name);
    }
    for (size_t word = 0; word < row->words.count;) {
        word += add_column(&matcher, row, word, columns);
    }
    return looks_like_header(content, row, columns);
}

void wave_header_default(const Content *content, Columns *columns) {
    for (size_t kind = 0; kind < default_enemy_columns(content); kind++) {
        Column column = {.role = COLUMN_ENEMY, .enemy = (int32_t)kind};
        TEXT_COPY(column.title, content->enemies.items[kind].id);
        ARRAY_PUSH(columns, column);
    }
    ARRAY_PUSH(columns, (Column){.role = COLUMN_DELAY, .title = "delay"});
}

static bool is_misread_by_default(const Content *content, const Columns *meant) {
    Columns taken = {0};
    wave_header_default(content, &taken);
    bool misread = meant->count + 1 == taken.count;
    for (size_t i = 0; meant->count == taken.count && i < taken.count; i++) {
        misread |= !column_is_like(&meant->items[i], &taken.items[i]);
    }
    ARRAY_FREE(&taken);
    return misread;
}

bool wave_header_is_hidden_in(const Content *content, const char *line) {
    char *bare = text_format("%s", line);
    for (char *sign = bare; (sign = strchr(sign, '#'));) {
        *sign = ' ';
    }
    TableRow row = {0};
    Columns columns = {0};
    Errors ignored = {0};
    bool hidden = row_split(&row, bare, (Place){"", 0}, &ignored) &&
                  wave_header_match(content, &row, &columns) &&
                  count_role(&columns, COLUMN_UNKNOWN) == 0 &&
                  is_misread_by_default(content, &columns);
    errors_deinit(&ignored);
    ARRAY_FREE(&columns);
    row_deinit(&row);
    free(bare);
    return hidden;
}

static bool check_column(const ContentReader *reader, const Columns *columns, const Column *column,
                         Place place) {
    if (column->role == COLUMN_UNKNOWN) {
        return !reader->kinds_missing &&
               errors_add(reader->errors, place,
                          "the column '%s' is not an enemy, delay, health, bosses, wave or notes",
                          column->title);
    }
    if (column->role == COLUMN_AMBIGUOUS) {
        return errors_add(
            reader->errors, place,
            "the column '%s' has two meanings: use an enemy's id, or %s, %s, %s or %s",
            column->title, COLUMN_NAMES[0], COLUMN_NAMES[1], COLUMN_NAMES[2], COLUMN_NAMES[3]);
    }
    if (column->role == COLUMN_NOTES && column != &columns->items[columns->count - 1]) {
        return errors_add(reader->errors, place, "the column '%s' must be the last", column->title);
    }
    for (const Column *earlier = columns->items; earlier < column; earlier++) {
        if (column_is_like(earlier, column)) {
            return errors_add(reader->errors, place, "the column '%s' repeats '%s'", column->title,
                              earlier->title);
        }
    }
    return true;
}

bool wave_header_check(const ContentReader *reader, const Columns *columns, Place place) {
    bool ok = true;
    ARRAY_EACH (column, columns) {
        ok &= check_column(reader, columns, column, place);
    }
    if (ok && count_role(columns, COLUMN_DELAY) == 0) {
        return errors_add(reader->errors, place, "the header has no 'delay' column");
    }
    if (ok && count_role(columns, COLUMN_ENEMY) == 0) {
        return errors_add(reader->errors, place, "the header names no enemy");
    }
    return ok;
}

void wave_outline_deinit(WaveOutline *outline) {
    ARRAY_FREE(&outline->columns);
    ARRAY_FREE(&outline->lines);
}
