// Steps through UTF-8 text, and knows where its lines may break.
#pragma once

#include "common/base/bytes.h"

typedef struct {
    int32_t code;
    size_t size; // In bytes. A byte that is not UTF-8 is U+FFFD, of size 1.
} Letter;

Letter letter_at(const char *text);
// The offset of the letter that ends at `offset`; 0 at the start.
size_t letter_before(const char *text, size_t offset);

// Whether it belongs to writing that has no spaces between words, such as Japanese.
bool letter_is_unspaced(int32_t code);
bool letters_may_break(int32_t before, int32_t after);

static inline Bytes text_span(const char *text, size_t from, size_t to) {
    return (Bytes){(const uint8_t *)text + from, to - from};
}
