// UTF-8 text, with nothing that depends on the user's locale.
#pragma once

#include "common/base/bytes.h"

// A new string, released with free().
PRINTF_LIKE(1) char *text_format(const char *format, ...);
__attribute__((format(printf, 1, 0))) char *text_format_list(const char *format, va_list arguments);

// Copies as many whole characters as fit, and says whether all did.
bool text_copy(char *to, size_t size, const char *from);
#define TEXT_COPY(array, from) text_copy(array, sizeof(array), from)

bool text_equal(const char *a, const char *b);
bool text_ends_with(const char *text, const char *ending);
// Cuts spaces and tabs from both ends, in place.
char *text_trim(char *text);

// Turns a word as people type it into an id, in place: "Gold Goblin" and "gold-goblin" become
// "gold_goblin".
void text_to_id(char *text);

// The length of the start of `bytes` that is valid UTF-8 without a NUL.
size_t text_valid_length(Bytes bytes);
size_t text_letter_count(const char *text);

// A stranger's text made fit to show: normalised, with invisible and control characters dropped,
// spaces single and trimmed. Doing it again changes nothing. Released with free(); NULL if `bytes`
// is not UTF-8.
char *text_sanitise(Bytes bytes);

// A copy that cannot steer a terminal or forge a log line: whatever is not a visible character or
// a space is written as \xNN. Released with free().
char *text_escape(const char *text);
