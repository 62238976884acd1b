// INI files, on inih. It is given a line at a time, since it reports only one error a call, counts
// no lines and takes an indented line for a continuation.
#include "common/base/ini.h"

#include <ini.h>

#include "common/base/text.h"

typedef struct {
    Ini *ini;
    Place place;
    const char *line;
} IniReading;

static char *copy_as_id(char *text) {
    char *id = text_format("%s", text_trim(text));
    text_to_id(id);
    return id;
}

static void add_section(const IniReading *reading, const char *heading) {
    char *copy = text_format("%s", heading);
    char *kind = text_trim(copy);
    char *name = kind + strcspn(kind, " \t");
    IniSection section = {.place = reading->place, .name = copy_as_id(name)};
    *name = '\0';
    section.kind = copy_as_id(kind);
    ARRAY_PUSH(reading->ini, section);
    free(copy);
}

static int on_heading(void *user, const char *heading, const char *key, const char *value) {
    (void)key;
    (void)value;
    const IniReading *reading = user;
    // An unclosed heading arrives empty. Keeping its words spares its entries further errors.
    add_section(reading, *heading ? heading : reading->line + 1);
    return 1;
}

static int on_entry(void *user, const char *heading, const char *key, const char *value) {
    const IniReading *reading = user;
    if (reading->ini->count == 0) {
        add_section(reading, heading);
    }
    IniEntry entry = {reading->place, text_format("%s", key), text_format("%s", value)};
    text_to_id(entry.key);
    ARRAY_PUSH(&reading->ini->items[reading->ini->count - 1].entries, entry);
    return 1;
}

static bool read_heading(IniReading *reading, const char *line, Errors *errors) {
    // inih shows a heading only along with an entry.
    char *with_entry = text_format("%s\nkey=", line);
    bool closed = ini_parse_string(with_entry, on_heading, reading) == 0;
    free(with_entry);
    if (!closed) {
        return errors_add(errors, reading->place, "this heading lacks its ']'");
    }
    const char *end = strchr(line, ']');
    if (end - line > INI_HEADING_BYTES_MAX + 1) {
        return errors_add(errors, reading->place, "this heading is longer than %d bytes",
                          INI_HEADING_BYTES_MAX);
    }
    const char *after = end + 1 + strspn(end + 1, " \t");
    return strchr(";#", *after) ||
           errors_add(errors, reading->place, "'%s' belongs on a line of its own", after);
}

static void mark_damaged(Ini *ini) {
    if (ini->count > 0) {
        ini->items[ini->count - 1].damaged = true;
    }
}

// inih skips these itself, so a heading behind them would be lost. Joining files leaves such marks.
static char *after_unseen(char *line) {
    line += strspn(line, " \t\f\v");
    line += strncmp(line, "\uFEFF", strlen("\uFEFF")) == 0 ? strlen("\uFEFF") : 0;
    return line + strspn(line, " \t\f\v");
}

bool ini_read_line(Ini *ini, char *line, Place place, Errors *errors) {
    line = text_trim(after_unseen(line));
    if (*line == '\0' || *line == ';' || *line == '#') {
        return true;
    }
    if (strlen(line) > INI_LINE_BYTES_MAX) {
        mark_damaged(ini);
        return errors_add(errors, place, "this line is longer than %d bytes", INI_LINE_BYTES_MAX);
    }
    IniReading reading = {ini, place, line};
    if (*line == '[') {
        return read_heading(&reading, line, errors);
    }
    if (ini_parse_string(line, on_entry, &reading) == 0) {
        return true;
    }
    mark_damaged(ini);
    return errors_add(errors, place, "'%s' is not 'key = value', a [heading] or a # comment", line);
}

bool ini_read(Ini *ini, Source source, Errors *errors) {
    Lines lines;
    if (!lines_open(&lines, source, errors)) {
        return false;
    }
    bool ok = true;
    for (char *line; (line = lines_next(&lines));) {
        ok &= ini_read_line(ini, line, lines.place, errors);
    }
    lines_close(&lines);
    return ok;
}

void ini_deinit(Ini *ini) {
    ARRAY_EACH (section, ini) {
        ARRAY_EACH (entry, &section->entries) {
            free(entry->key);
            free(entry->value);
        }
        ARRAY_FREE(&section->entries);
        free(section->kind);
        free(section->name);
    }
    ARRAY_FREE(ini);
}

const IniEntry *ini_find(const IniSection *section, const char *key) {
    ARRAY_EACH (entry, &section->entries) {
        if (text_equal(entry->key, key)) {
            return entry;
        }
    }
    return NULL;
}

void ini_overlay(IniSection *under, IniSection *over) {
    size_t kept = 0;
    ARRAY_EACH (entry, &under->entries) {
        if (ini_find(over, entry->key)) {
            free(entry->key);
            free(entry->value);
        } else {
            under->entries.items[kept++] = *entry;
        }
    }
    under->entries.count = kept;
    ARRAY_EACH (entry, &over->entries) {
        ARRAY_PUSH(&under->entries, *entry);
    }
    over->entries.count = 0;
    under->place = over->place;
}
