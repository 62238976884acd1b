// Structs to and from INI sections, by a table of keys.
#include "common/base/keys.h"

#include <assert.h>

#include "common/base/number.h"
#include "common/base/text.h"

static const char *const NO_AND_YES[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};

int choice_find(const char *const *choices, const char *word) {
    char *id = text_format("%s", word);
    text_to_id(id);
    int index = 0;
    while (choices[index] && !text_equal(choices[index], id)) {
        index++;
    }
    free(id);
    return choices[index] ? index : -1;
}

static void store_int32(const Key *key, char *member, int32_t value) {
    assert(key->size == sizeof value);
    memcpy(member, &value, sizeof value);
}

static int32_t load_int32(const char *member) {
    int32_t value;
    memcpy(&value, member, sizeof value);
    return value;
}

static bool read_number(const Key *key, const char *value, Place place, char *member,
                        Errors *errors) {
    int64_t number;
    if (!(key->percent ? number_parse_percent : number_parse)(value, key->decimals, &number)) {
        return key->decimals == 0
                   ? errors_add(errors, place, "%s: '%s' is not a whole number", key->name, value)
                   : errors_add(errors, place,
                                "%s: '%s' is not a number like 1.5, with at most %d decimals",
                                key->name, value, key->decimals);
    }
    if (number < key->least || number > key->most) {
        return errors_add(errors, place, "%s: %s is out of range (%s to %s)", key->name, value,
                          number_format(key->least, key->decimals).text,
                          number_format(key->most, key->decimals).text);
    }
    store_int32(key, member, (int32_t)number);
    return true;
}

static bool read_flag(const Key *key, const char *value, Place place, char *member,
                      Errors *errors) {
    int index = choice_find(NO_AND_YES, value);
    if (index < 0) {
        return errors_add(errors, place, "%s: '%s' is not yes or no", key->name, value);
    }
    *(bool *)member = index % 2 == 1;
    return true;
}

static bool read_choice(const Key *key, const char *value, Place place, char *member,
                        Errors *errors) {
    int index = choice_find(key->choices, value);
    if (index >= 0) {
        store_int32(key, member, index);
        return true;
    }
    Buffer list = {0};
    for (const char *const *choice = key->choices; *choice; choice++) {
        buffer_printf(&list, "%s%s", list.count > 0 ? ", " : "", *choice);
    }
    errors_add(errors, place, "%s: '%s' is not one of %s", key->name, value, buffer_text(&list));
    ARRAY_FREE(&list);
    return false;
}

// Drops what people put around a value: quotes, and a # comment after one that is not text.
static char *bare_value(char *value, KeyType type) {
    if (type != KEY_TYPE_TEXT) {
        value[strcspn(value, "#")] = '\0';
    }
    value = text_trim(value);
    size_t length = strlen(value);
    if (length >= 2 && value[0] == '"' && strchr(value + 1, '"') == value + length - 1) {
        value[length - 1] = '\0';
        return text_trim(value + 1);
    }
    return value;
}

bool key_read(const Key *key, const char *value, Place place, void *record, Errors *errors) {
    char *member = (char *)record + key->offset;
    char *copy = text_format("%s", value);
    value = bare_value(copy, key->type);
    bool ok = true;
    switch (key->type) {
    case KEY_TYPE_NUMBER:
        ok = read_number(key, value, place, member, errors);
        break;
    case KEY_TYPE_FLAG:
        ok = read_flag(key, value, place, member, errors);
        break;
    case KEY_TYPE_CHOICE:
        ok = read_choice(key, value, place, member, errors);
        break;
    case KEY_TYPE_TEXT:
        ok = text_copy(member, key->size, value) ||
             errors_add(errors, place, "%s: longer than %zu bytes", key->name, key->size - 1);
        break;
    case KEY_TYPE_CUSTOM:
        break;
    }
    free(copy);
    return ok;
}

const Key *keys_find(Keys keys, const char *name) {
    for (const Key *key = keys.rows; key < keys.rows + keys.count; key++) {
        if (text_equal(key->name, name)) {
            return key;
        }
    }
    return NULL;
}

// Whether one slip (a letter added, lost, changed, or two swapped) turns `a` into `b`.
static bool is_one_slip_apart(const char *a, const char *b) {
    while (*a && *a == *b) {
        a++;
        b++;
    }
    if (!*a || !*b) {
        return strlen(a) + strlen(b) == 1;
    }
    return text_equal(a + 1, b) || text_equal(a, b + 1) || text_equal(a + 1, b + 1) ||
           (a[0] == b[1] && a[1] == b[0] && text_equal(a + 2, b + 2));
}

// Returns the key that was probably meant, or NULL.
static const Key *report_unknown(Keys keys, const IniEntry *entry, Errors *errors) {
    for (const Key *key = keys.rows; key < keys.rows + keys.count; key++) {
        if (is_one_slip_apart(entry->key, key->name)) {
            errors_add(errors, entry->place, "unknown key '%s': did you mean '%s'?", entry->key,
                       key->name);
            return key;
        }
    }
    errors_add(errors, entry->place, "unknown key '%s'", entry->key);
    return NULL;
}

bool keys_read(Keys keys, const IniSection *section, void *record, Errors *errors) {
    size_t errors_before = errors->count;
    int *lines = NEW_ARRAY(int, keys.count);
    ARRAY_EACH (entry, &section->entries) {
        const Key *key = keys_find(keys, entry->key);
        if (!key) {
            const Key *meant = report_unknown(keys, entry, errors);
            if (meant && lines[meant - keys.rows] == 0) {
                lines[meant - keys.rows] = -1; // Misspelt, so not also missing.
            }
        } else if (lines[key - keys.rows] > 0 && key->type != KEY_TYPE_CUSTOM) {
            errors_add(errors, entry->place, "'%s' is already set on line %d", key->name,
                       lines[key - keys.rows]);
        } else {
            lines[key - keys.rows] = entry->place.line;
            key_read(key, entry->value, entry->place, record, errors);
        }
    }
    for (size_t i = 0; i < keys.count; i++) {
        if (keys.rows[i].required && lines[i] == 0 && !section->damaged) {
            errors_add(errors, section->place, "'%s' is missing from this section",
                       keys.rows[i].name);
        }
    }
    free(lines);
    return errors->count == errors_before;
}

static bool differs(const Key *key, const char *member, const char *other) {
    return key->type == KEY_TYPE_TEXT ? !text_equal(member, other)
                                      : memcmp(member, other, key->size) != 0;
}

static void write_key(const Key *key, const char *member, Buffer *out) {
    switch (key->type) {
    case KEY_TYPE_NUMBER:
        buffer_printf(out, "%s=%s\n", key->name,
                      number_format(load_int32(member), key->decimals).text);
        break;
    case KEY_TYPE_FLAG:
        buffer_printf(out, "%s=%s\n", key->name, NO_AND_YES[*(const bool *)member]);
        break;
    case KEY_TYPE_CHOICE:
        buffer_printf(out, "%s=%s\n", key->name, key->choices[load_int32(member)]);
        break;
    case KEY_TYPE_TEXT:
        buffer_printf(out, "%s=%s\n", key->name, member);
        break;
    case KEY_TYPE_CUSTOM:
        break;
    }
}

void keys_write(Keys keys, const void *record, const void *defaults, Buffer *out) {
    for (const Key *key = keys.rows; key < keys.rows + keys.count; key++) {
        const char *member = (const char *)record + key->offset;
        if (!defaults || key->required ||
            differs(key, member, (const char *)defaults + key->offset)) {
            write_key(key, member, out);
        }
    }
}
