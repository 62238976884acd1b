// Finds an entry's value within its line.
#include "client/editor/ini_edit.h"

#include <ctype.h>

#include "common/base/text.h"

void ini_read_page(Ini *ini, const Page *page) {
    Buffer text = {0};
    Errors errors = {0};
    page_write(page, &text);
    ini_read(ini, (Source){"", buffer_bytes(&text)}, &errors);
    errors_deinit(&errors);
    ARRAY_FREE(&text);
}

const IniSection *ini_section(Ini *ini, const Page *page, const char *name) {
    ini_read_page(ini, page);
    ARRAY_EACH (section, ini) {
        if (text_equal(section->name, name)) {
            return section;
        }
    }
    return NULL;
}

int ini_last_line(const IniSection *section) {
    size_t count = section->entries.count;
    return (count > 0 ? section->entries.items[count - 1].place : section->place).line;
}

size_t ini_value_length(const char *value) {
    size_t length = 0;
    for (const char *at = value; *at; at++) {
        bool is_sign = *at == ';' || (*at == '#' && !isdigit((uint8_t)at[1]));
        if (is_sign && (at == value || isblank((uint8_t)at[-1]))) {
            break;
        }
        length = isblank((uint8_t)*at) ? length : (size_t)(at - value) + 1;
    }
    return length;
}

static void set_value(Page *page, const IniSection *section, const char *key, const char *value) {
    const IniEntry *entry = ini_find(section, key);
    if (!entry) {
        if (*value) {
            page_insert(page, ini_last_line(section) + 1, "%s = %s", key, value);
        }
    } else if (!*value) {
        page_remove(page, entry->place.line);
    } else {
        const char *line = page_line(page, entry->place.line);
        const char *after_sign = line + strcspn(line, "=:") + 1;
        // A spreadsheet's doubled quotes hide the value, and then the rest of the line goes.
        const char *found = strstr(after_sign, entry->value);
        size_t start = (size_t)((found ? found : after_sign) - line);
        size_t end = found ? start + ini_value_length(entry->value) : strlen(line);
        page_splice(page, entry->place.line, start, end, value);
    }
}

void ini_set(Page *page, const IniSection *section, const char *key, const char *value) {
    value += strspn(value, " \t");
    char *bare = text_format("%.*s", (int)ini_value_length(value), value);
    set_value(page, section, key, bare);
    free(bare);
}

void ini_set_in(Page *page, const char *name, const char *key, const char *value) {
    Ini ini = {0};
    const IniSection *section = ini_section(&ini, page, name);
    if (section) {
        ini_set(page, section, key, value);
    }
    ini_deinit(&ini);
}
