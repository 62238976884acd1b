// One language's strings, from data/languages/CODE/*.ini. `play` under [title] is "title.play".
#pragma once

#include "common/base/lines.h"

enum {
    LANGUAGE_CODE_SIZE = 16,
    PHRASE_SIZE = 1024,
};

typedef struct {
    char *key;
    char *text;
} Translation;

typedef struct {
    char code[LANGUAGE_CODE_SIZE];
    ARRAY(Translation) strings; // Sorted by key.
} Language;

// Fills "{name}" with `text` or, if that is NULL, with `number`.
typedef struct {
    const char *name;
    const char *text;
    int64_t number;
} Argument;

typedef struct {
    char text[PHRASE_SIZE];
} Phrase;

// Adds one file. "\n" in a value breaks the line, and "key+ = more" carries on the string above.
bool language_read(Language *language, Source source, Errors *errors);
void language_deinit(Language *language);
// NULL if it has no such key.
const char *language_find(const Language *language, const char *key);

// `arguments` ends with one that has no name. Braces within an argument stay as they are.
Phrase phrase_fill(const char *pattern, const Argument *arguments);
