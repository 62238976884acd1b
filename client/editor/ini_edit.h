// Edits of INI keys and sections that leave spacing, comments and order alone.
#pragma once

#include "client/editor/page.h"
#include "common/base/ini.h"

// The section of that name in the page as it now is, or NULL. Fills an empty `ini`.
const IniSection *ini_section(Ini *ini, const Page *page, const char *name);
int ini_last_line(const IniSection *section);

// How much of an entry's value comes before its comment.
size_t ini_value_length(const char *value);

// `section` is the page's as it now is. A new key goes last, and an empty value removes the key.
// What would start a comment is left out of the value.
void ini_set(Page *page, const IniSection *section, const char *key, const char *value);
// The same in the section of that name, if there is one.
void ini_set_in(Page *page, const char *name, const char *key, const char *value);
