// A table of keys that fills a struct from an INI section and writes it back, so that adding a
// setting is one row and reading cannot drift from writing.
#pragma once

#include "common/base/ini.h"

typedef enum {
    KEY_TYPE_NUMBER, // int32_t, in units of 10^-decimals
    KEY_TYPE_FLAG,   // bool: yes or no
    KEY_TYPE_CHOICE, // an enum, as an index into `choices`
    KEY_TYPE_TEXT,   // char[size]
    KEY_TYPE_CUSTOM, // read by the caller, and may be repeated
} KeyType;

typedef struct {
    const char *name;
    size_t offset;
    size_t size;
    const char *const *choices; // Ends with NULL.
    KeyType type;
    int32_t least;
    int32_t most;
    int decimals;
    bool required;
    bool percent; // The number may be followed by that sign.
} Key;

// A row is one of these in braces, with more members after it if needed:
//     {KEY_NUMBER(AllyKind, "reload", reload_ms, 1, 60000), .decimals = 3, .required = true},
#define KEY_MEMBER(Struct, key, member, key_type)                          \
    .name = (key), .type = (key_type), .offset = offsetof(Struct, member), \
    .size = sizeof(((Struct *)0)->member)
#define KEY_NUMBER(Struct, key, member, low, high) \
    KEY_MEMBER(Struct, key, member, KEY_TYPE_NUMBER), .least = (low), .most = (high)
#define KEY_PERCENT(Struct, key, member, low, high) \
    KEY_NUMBER(Struct, key, member, low, high), .percent = true
#define KEY_FLAG(Struct, key, member) KEY_MEMBER(Struct, key, member, KEY_TYPE_FLAG)
#define KEY_CHOICE(Struct, key, member, names) \
    KEY_MEMBER(Struct, key, member, KEY_TYPE_CHOICE), .choices = (names)
#define KEY_TEXT(Struct, key, member) KEY_MEMBER(Struct, key, member, KEY_TYPE_TEXT)
#define KEY_CUSTOM(key) .name = (key), .type = KEY_TYPE_CUSTOM

typedef struct {
    const Key *rows;
    size_t count;
} Keys;

#define KEYS_OF(rows) ((Keys){rows, COUNT_OF(rows)})

// Below, `record` is the struct that the rows describe.

// Sets the members that the section names and leaves the others. Reports every unknown, repeated,
// missing, malformed or out-of-range key.
bool keys_read(Keys keys, const IniSection *section, void *record, Errors *errors);
bool key_read(const Key *key, const char *value, Place place, void *record, Errors *errors);
const Key *keys_find(Keys keys, const char *name);

// A line for each required key and each that differs from `defaults`; for all, if that is NULL.
void keys_write(Keys keys, const void *record, const void *defaults, Buffer *out);

// The index of `word`, in any spelling (see text_to_id), in a list that ends with NULL; or -1.
int choice_find(const char *const *choices, const char *word);
