// Reads translated strings and fills in their arguments.
#include "client/ui/language.h"

#include "client/ui/letters.h"
#include "common/base/ini.h"
#include "common/base/number.h"
#include "common/base/text.h"

// Where `key` is, or belongs.
static size_t position_of(const Language *language, const char *key) {
    size_t low = 0;
    for (size_t high = language->strings.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(language->strings.items[middle].key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const char *language_find(const Language *language, const char *key) {
    size_t at = position_of(language, key);
    return at < language->strings.count && text_equal(language->strings.items[at].key, key)
               ? language->strings.items[at].text
               : NULL;
}

static void unescape_line_breaks(char *text) {
    while ((text = strstr(text, "\\n"))) {
        *text++ = '\n';
        memmove(text, text + 1, strlen(text));
    }
}

static void carry_on(Translation *string, const char *more) {
    size_t length = strlen(string->text);
    Letter last = letter_at(string->text + letter_before(string->text, length));
    bool joined = last.code == '\n' || letter_is_unspaced(last.code);
    char *whole = text_format("%s%s%s", string->text, joined ? "" : " ", more);
    free(string->text);
    string->text = whole;
}

static void read_entry(Language *language, const char *section, IniEntry *entry, Errors *errors) {
    bool more = text_ends_with(entry->key, "+");
    char *key = text_format("%s.%.*s", section, (int)strlen(entry->key) - more, entry->key);
    size_t at = position_of(language, key);
    bool known = language_find(language, key) != NULL;
    unescape_line_breaks(entry->value);
    if (more && known) {
        carry_on(&language->strings.items[at], entry->value);
    } else if (more || known) {
        errors_add(errors, entry->place,
                   more ? "there is no '%s' to carry on" : "there is already a string '%s'", key);
    } else {
        ARRAY_RESERVE(&language->strings, 1);
        Translation *slot = &language->strings.items[at];
        memmove(slot + 1, slot, (language->strings.count++ - at) * sizeof *slot);
        *slot = (Translation){text_format("%s", key), text_format("%s", entry->value)};
    }
    free(key);
}

bool language_read(Language *language, Source source, Errors *errors) {
    size_t errors_before = errors->count;
    Ini ini = {0};
    ini_read(&ini, source, errors);
    ARRAY_EACH (section, &ini) {
        if (!*section->kind || *section->name) {
            errors_add(errors, section->place,
                       "strings belong under a one-word heading like [title]");
            continue;
        }
        ARRAY_EACH (entry, &section->entries) {
            read_entry(language, section->kind, entry, errors);
        }
    }
    ini_deinit(&ini);
    return errors->count == errors_before;
}

void language_deinit(Language *language) {
    ARRAY_EACH (string, &language->strings) {
        free(string->key);
        free(string->text);
    }
    ARRAY_FREE(&language->strings);
}

static const Argument *argument_at(const char *pattern, const Argument *arguments) {
    for (; *pattern == '{' && arguments->name; arguments++) {
        size_t length = strlen(arguments->name);
        if (strncmp(pattern + 1, arguments->name, length) == 0 && pattern[length + 1] == '}') {
            return arguments;
        }
    }
    return NULL;
}

Phrase phrase_fill(const char *pattern, const Argument *arguments) {
    Buffer filled = {0};
    while (*pattern) {
        const Argument *argument = argument_at(pattern, arguments);
        if (argument) {
            buffer_printf(&filled, "%s",
                          argument->text ? argument->text
                                         : number_format(argument->number, 0).text);
            pattern += strlen(argument->name) + 2;
        } else {
            ARRAY_PUSH(&filled, (uint8_t)*pattern++);
        }
    }
    Phrase phrase;
    TEXT_COPY(phrase.text, buffer_text(&filled));
    ARRAY_FREE(&filled);
    return phrase;
}
