// Sections of content, whose texts are made safe to show and to write back.
#include "common/base/text.h"
#include "common/content/reading.h"

static bool is_label(const char *key) {
    return text_equal(key, "name") || text_equal(key, "about");
}

Place section_place(const IniSection *section, const char *key) {
    const IniEntry *entry = ini_find(section, key);
    return entry ? entry->place : section->place;
}

// Where a label's comment starts, or else its end. "Gate #2" has none.
static size_t find_comment(const char *label) {
    const char *close = *label == '"' ? strchr(label + 1, '"') : NULL;
    const char *at = close ? close : label;
    while (*at &&
           !(*at == '#' && (at == label || strchr(" \t", at[-1])) && strspn(at + 1, DIGITS) == 0)) {
        at++;
    }
    return (size_t)(at - label);
}

static void clean_label(const Key *key, char *label, Place place, Errors *errors) {
    char *clean = text_sanitise(bytes_of_text(label));
    size_t length = strlen(clean);
    while (length > 0 && strchr(",; ", clean[length - 1])) {
        clean[--length] = '\0'; // A spreadsheet's padding cells.
    }
    bool quoted = length > 1 && clean[0] == '"' && strchr(clean + 1, '"') == clean + length - 1;
    if (quoted || strstr(clean, " ;") || find_comment(clean) < length) {
        errors_add(errors, place, "%s: cannot be quoted twice, or hold what starts a comment",
                   key->name);
    } else if (length == 0 && text_equal(key->name, "name")) {
        errors_add(errors, place, "name: is empty");
    } else if (!text_copy(label, key->size, clean)) {
        errors_add(errors, place, "%s: longer than %zu bytes", key->name, key->size - 1);
    }
    free(clean);
}

static void clean_id(const Key *key, char *id, Place place, Errors *errors) {
    text_to_id(id);
    if (id[strspn(id, ID_LETTERS "/")] != '\0') {
        errors_add(errors, place, "%s: '%s' may only have the letters a to z, digits, '_' and '/'",
                   key->name, id);
    }
}

bool section_read(Keys keys, IniSection *section, void *record, Errors *errors) {
    size_t errors_before = errors->count;
    ARRAY_EACH (entry, &section->entries) {
        char *value = entry->value;
        value[is_label(entry->key) ? find_comment(value) : strcspn(value, "#")] = '\0';
    }
    keys_read(keys, section, record, errors);
    for (const Key *key = keys.rows; key < keys.rows + keys.count; key++) {
        const IniEntry *entry = key->type == KEY_TYPE_TEXT ? ini_find(section, key->name) : NULL;
        if (entry) {
            (is_label(key->name) ? clean_label : clean_id)(key, (char *)record + key->offset,
                                                           entry->place, errors);
        }
    }
    return errors->count == errors_before && !section->damaged;
}
