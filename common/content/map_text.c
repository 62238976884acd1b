// Telling a map's titles, entries and rows apart, however they were saved.
#include "common/content/map_text.h"

#include "common/base/text.h"
#include "common/content/reading.h"
#include "common/content/row.h"

typedef struct {
    MapText *text;
    Keys keys;
    Errors *errors;
    Place place;
    TableRow row;
    int titles;
    int title_line;     // Of the last.
    size_t title_width; // If it were a row.

    int32_t height;
    int32_t widths[MAP_SIDE_MAX];  // 0 for a row with an error.
    int32_t margins[MAP_SIDE_MAX]; // The empty cells before each row.
} Scanner;

static bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte & 0x80);
}

static bool is_entry(const Scanner *scanner, const char *line) {
    const char *first = scanner->row.words.items[0].text;
    char key[ID_BYTES];
    TEXT_COPY(key, first);
    key[strcspn(key, ": ")] = '\0';
    text_to_id(key);
    return keys_find(scanner->keys, key) || (is_letter(*first) && line[strcspn(line, "=#")] == '=');
}

// Undoes a spreadsheet's padding cells and quotes, in place.
static char *bare_entry(char *line) {
    size_t padding = strspn(line, " \t,;\"");
    line += padding;
    if (padding > 0 && line[-1] == '"') {
        char *to = line;
        for (const char *from = line; *from && (*from != '"' || *++from == '"'); from++) {
            *to++ = *from;
        }
        *to = '\0';
    }
    for (size_t length = strlen(line); length > 0 && strchr(" \t,;", line[length - 1]);) {
        line[--length] = '\0';
    }
    return line;
}

// A title has a real word and is not mostly digits, so a mistyped row never passes for one.
static bool looks_like_title(const TableRow *row) {
    bool has_word = false;
    bool has_run = false;
    size_t digits = 0;
    size_t others = 0;
    ARRAY_EACH (word, &row->words) {
        for (const char *at = word->text; *at; at++) {
            has_word |= is_letter(at[0]) && is_letter(at[1]) && is_letter(at[2]) &&
                        (at[0] != at[1] || at[1] != at[2]);
            has_run |= strspn(at, DIGITS) > strlen("2000");
            *(strchr(DIGITS, *at) ? &digits : &others) += 1;
        }
    }
    bool opens_with_word = row->words.count > 1 && is_letter(row->words.items[0].text[0]);
    return has_word && (digits <= others || (opens_with_word && !has_run));
}

// 0 for a sentence, which is no row at all.
static size_t width_as_row(const TableRow *row) {
    if (row->words.count == 1) {
        return text_letter_count(row->words.items[0].text);
    }
    size_t single_letters = 0;
    ARRAY_EACH (word, &row->words) {
        single_letters += text_letter_count(word->text) == 1;
    }
    return single_letters * 2 >= row->words.count ? row->words.count : 0;
}

static bool check_word(const Scanner *scanner, const Word *word, size_t x) {
    size_t digits = strspn(word->text, DIGITS);
    if (word->text[digits] != '\0') {
        char letter[sizeof "\U0001F600"];
        text_copy(letter, word->text[digits] & 0x80 ? sizeof letter : 2, word->text + digits);
        return errors_add(scanner->errors, scanner->place, "'%s' at (%zu, %d) is not a digit",
                          letter, x + digits, scanner->height);
    }
    return digits == 1 || scanner->row.words.count == 1 ||
           errors_add(scanner->errors, scanner->place,
                      "the cell at (%zu, %d) has %zu digits: separate all of a row's, or none", x,
                      scanner->height, digits);
}

// Returns the row's width, or 0 after an error.
static int32_t read_row(Scanner *scanner) {
    size_t hole = row_find_hole(&scanner->row);
    if (hole > 0) {
        return errors_add(scanner->errors, scanner->place,
                          "the cell at (%zu, %d) is empty: write 0 for a wall", hole,
                          scanner->height);
    }
    scanner->margins[scanner->height] = scanner->row.words.items[0].column;
    size_t width = 0;
    ARRAY_EACH (word, &scanner->row.words) {
        if (!check_word(scanner, word, width)) {
            return 0;
        }
        buffer_append(&scanner->text->digits, bytes_of_text(word->text));
        width += strlen(word->text);
    }
    if (width > MAP_SIDE_MAX) {
        return errors_add(scanner->errors, scanner->place,
                          "%zu cells, and a map is at most %d wide", width, MAP_SIDE_MAX);
    }
    return (int32_t)width;
}

// Fails when it is no use reading on.
static bool read_line(Scanner *scanner, char *line) {
    bool split = row_split(&scanner->row, line, scanner->place, scanner->errors);
    if (split && scanner->row.words.count == 0) {
        return true;
    }
    if (split && is_entry(scanner, line)) {
        line = bare_entry(line);
        // Excel's note of its separator.
        if (!text_equal(line, "sep=")) {
            ini_read_line(&scanner->text->entries, line, scanner->place, scanner->errors);
        }
    } else if (split && scanner->height == 0 && scanner->titles < TITLE_ROWS_MAX &&
               looks_like_title(&scanner->row)) {
        scanner->titles++;
        scanner->title_line = scanner->place.line;
        scanner->title_width = width_as_row(&scanner->row);
    } else if (scanner->height == MAP_SIDE_MAX) {
        return errors_add(scanner->errors, scanner->place, "a map has at most %d rows",
                          MAP_SIDE_MAX);
    } else {
        scanner->widths[scanner->height] = split ? read_row(scanner) : 0;
        scanner->text->lines[scanner->height++] = scanner->place.line;
    }
    return true;
}

static int32_t commonest_width(const Scanner *scanner) {
    int votes[MAP_SIDE_MAX + 1] = {0};
    int32_t width = 0;
    for (int32_t y = 0; y < scanner->height; y++) {
        if (scanner->widths[y] > 0 && ++votes[scanner->widths[y]] > votes[width]) {
            width = scanner->widths[y];
        }
    }
    return width;
}

// The width that most rows have is the right one, so a short first row is a single error.
static bool check_rows(const Scanner *scanner, int32_t width, const char *file) {
    bool ok = true;
    int32_t margin = -1;
    for (int32_t y = 0; y < scanner->height; y++) {
        Place place = {file, scanner->text->lines[y]};
        if (scanner->widths[y] == 0) {
            ok = false;
        } else if (scanner->widths[y] != width) {
            ok = errors_add(scanner->errors, place, "%d cells, and the other rows have %d",
                            scanner->widths[y], width);
        } else if (margin < 0) {
            margin = scanner->margins[y];
        } else if (scanner->margins[y] != margin) {
            ok = errors_add(
                scanner->errors, place,
                "this row starts in another column than those above: write 0 for a wall");
        }
    }
    return ok;
}

static void settle_grid(const Scanner *scanner, const char *file) {
    int32_t width = commonest_width(scanner);
    bool ok = scanner->height > 0 ||
              errors_add(scanner->errors, (Place){file, 0}, "there is no grid of digits");
    if (width > 0 && scanner->title_width == (size_t)width) {
        ok = errors_add(
            scanner->errors, (Place){file, scanner->title_line},
            "this is as wide as the grid, but not all digits: if it is a title, start it with #");
    }
    if (check_rows(scanner, width, file) && ok) {
        scanner->text->grid = (Grid){width, scanner->height, buffer_text(&scanner->text->digits)};
    }
}

void map_text_read(MapText *text, Source source, Keys keys, Errors *errors) {
    Lines lines;
    if (!lines_open(&lines, source, errors)) {
        return;
    }
    Scanner scanner = {.text = text, .keys = keys, .errors = errors};
    bool fits = true;
    for (char *line; fits && (line = lines_next(&lines));) {
        scanner.place = lines.place;
        fits = read_line(&scanner, line);
    }
    if (fits) {
        settle_grid(&scanner, source.name);
    }
    row_deinit(&scanner.row);
    lines_close(&lines);
}

void map_text_deinit(MapText *text) {
    ini_deinit(&text->entries);
    ARRAY_FREE(&text->digits);
}
