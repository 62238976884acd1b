// INI files as sections of entries, each with its line.
#pragma once

#include "common/base/lines.h"

enum {
    // What inih reads whole. Comment lines may be longer.
    INI_LINE_BYTES_MAX = 196,
    INI_HEADING_BYTES_MAX = 48,
};

typedef struct {
    Place place;
    char *key; // As an id: see text_to_id.
    char *value;
} IniEntry;

// "[ally Fire Wizard]" has the kind "ally" and the name "fire_wizard"; "[rules]" has the name "".
typedef struct {
    Place place;
    char *kind;
    char *name;
    ARRAY(IniEntry) entries;
    bool damaged; // One of its lines was refused, and may have held a key that now seems missing.
} IniSection;

// Its places borrow the source's name. Entries above the first heading are in a section of kind "".
typedef ARRAY(IniSection) Ini;

// Keeps what is readable and reports the rest. Repeated keys are left for keys_read to judge.
bool ini_read(Ini *ini, Source source, Errors *errors);
// One line, for formats that mix entries with other lines.
bool ini_read_line(Ini *ini, char *line, Place place, Errors *errors);
void ini_deinit(Ini *ini);

const IniEntry *ini_find(const IniSection *section, const char *key);
// Moves the entries of `over` into `under`, in place of any there with the same keys.
void ini_overlay(IniSection *under, IniSection *over);
