// Edits of INI keys and sections that leave spacing, comments and order alone.
#pragma once

#include "client/editor/page.h"
#include "common/base/ini.h"

// Fills an empty `ini` with what can be read of the page as it now is.
void ini_read_page(Ini *ini, const Page *page);
// The same, and returns the section of that name or NULL.
const IniSection *ini_section(Ini *ini, const Page *page, const char *name);
int ini_last_line(const IniSection *section);

// How much of an entry's value comes before its comment.
size_t ini_value_length(const char *value);

// `section` is the page's as it now is. A new key goes last, and an empty value removes the key.
// What would start a comment is left out of the value.
void ini_set(Page *page, const IniSection *section, const char *key, const char *value);
// The same in the section of that name, if there is one.
void ini_set_in(Page *page, const char *name, const char *key, const char *value);
