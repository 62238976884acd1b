// Splitting a table's line into words.
#include "common/content/row.h"

#include "common/base/number.h"
#include "common/base/text.h"

static const char SEPARATORS[] = " \t,;";

// What a spreadsheet writes for a failed formula. Taken for a comment, it would hide its row.
static const char *const FAILED_FORMULAS[] = {"#DIV/0!", "#N/A",    "#NAME?",  "#NULL!", "#NUM!",
                                              "#REF!",   "#VALUE!", "#SPILL!", "#ERROR!"};

static bool starts_comment(const char *text) {
    for (size_t i = 0; *text == '#' && i < COUNT_OF(FAILED_FORMULAS); i++) {
        if (strncmp(text, FAILED_FORMULAS[i], strlen(FAILED_FORMULAS[i])) == 0) {
            return false;
        }
    }
    return *text == '#';
}

// The separators since the last word.
typedef struct {
    int32_t length;
    int32_t tabs;
    int32_t commas;
    int32_t semicolons;
} Between;

static const char *skip_separators(const char *line, Between *between) {
    for (const char *end = line + strspn(line, SEPARATORS); line < end; line++) {
        between->length++;
        between->tabs += *line == '\t';
        between->commas += *line == ',';
        between->semicolons += *line == ';';
    }
    return line;
}

static Gap gap_of(Between between) {
    if (between.semicolons > 0) {
        return GAP_SEMICOLON;
    }
    if (between.commas > 0) {
        return between.length == between.commas ? GAP_BARE_COMMA : GAP_COMMA;
    }
    return between.tabs > 0 ? GAP_TAB : GAP_SPACE;
}

static void add_word(TableRow *row, Word word, Between between) {
    word.column = between.commas + between.semicolons;
    if (row->words.count > 0) {
        // Tabs before the first word are indentation, and beside a comma they are alignment.
        int32_t steps = word.column > 0 ? word.column : max32(between.tabs, 1);
        word.column = row->words.items[row->words.count - 1].column + steps;
        word.gap = gap_of(between);
    }
    row->gaps |= word.gap;
    ARRAY_PUSH(&row->words, word);
}

// A percent sign belongs to what it follows, even after a space.
static size_t bare_length(const char *word) {
    size_t length = 1 + strcspn(word + 1, " \t,;#");
    return length + (strncmp(word + length, " %", 2) == 0 ? 2 : 0);
}

// Copies the word at `*line` into the row's texts, and moves past it.
static const char *take_text(TableRow *row, const char **line, bool *quoted) {
    const char *close = **line == '"' ? strchr(*line + 1, '"') : NULL;
    *quoted = close != NULL;
    const char *start = *line + *quoted;
    size_t length = close ? (size_t)(close - start) : bare_length(start);
    row->has_open_quote |= **line == '"' && !close;
    *line = start + length + *quoted;

    char *text = (char *)row->texts.items + row->texts.count;
    memcpy(text, start, length);
    text[length] = '\0';
    row->texts.count += length + 1;
    return text_trim(text);
}

bool row_split(TableRow *row, const char *line, Place place, Errors *errors) {
    return row_split_keeping(row, line, 0, place, errors);
}

bool row_split_keeping(TableRow *row, const char *line, size_t kept, Place place, Errors *errors) {
    row_truncate(row, 0);
    row->has_open_quote = false;
    row->texts.count = 0;
    ARRAY_RESERVE(&row->texts, 2 * strlen(line) + 1); // So that the words never move.
    const char *whole = line;
    Between between = {0};
    while (*(line = skip_separators(line, &between)) != '\0') {
        size_t start = (size_t)(line - whole);
        bool quoted;
        const char *text = take_text(row, &line, &quoted);
        if (start >= kept && starts_comment(text)) {
            break;
        }
        between.length += quoted;
        if (*text == '\0') {
            continue;
        }
        if (row->words.count == ROW_WORDS_MAX) {
            return errors_add(errors, place, "this row has more than %d cells", ROW_WORDS_MAX);
        }
        if (strlen(text) > WORD_BYTES_MAX) {
            return errors_add(errors, place, "this row has a cell of more than %d bytes",
                              WORD_BYTES_MAX);
        }
        add_word(row, (Word){text, .start = start, .end = (size_t)(line - whole)}, between);
        between = (Between){.length = quoted};
    }
    return true;
}

void row_truncate(TableRow *row, size_t count) {
    row->words.count = count;
    row->gaps = 0;
    ARRAY_EACH (word, &row->words) {
        row->gaps |= word->gap;
    }
}

size_t row_find_hole(const TableRow *row) {
    for (size_t i = 1; i < row->words.count; i++) {
        if (row->words.items[i].column > row->words.items[i - 1].column + 1) {
            return i;
        }
    }
    return 0;
}

void row_deinit(TableRow *row) {
    ARRAY_FREE(&row->words);
    ARRAY_FREE(&row->texts);
}
