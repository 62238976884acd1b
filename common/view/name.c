// Names to and from text.
#include "common/view/name.h"

#include <utf8proc.h>

#include "common/base/text.h"

NameText name_text(const Name *name) {
    uint8_t bytes[NAME_BYTES];
    size_t size = 0;
    for (size_t i = 0; i < NAME_LETTERS_MAX && name->letters[i]; i++) {
        if (utf8proc_codepoint_valid(name->letters[i])) {
            size += (size_t)utf8proc_encode_char(name->letters[i], bytes + size);
        }
    }
    char *clean = text_sanitise((Bytes){bytes, size});
    NameText result;
    TEXT_COPY(result.text, clean ? clean : "");
    free(clean);
    return result;
}

bool name_from_text(Name *name, const char *text) {
    *name = (Name){0};
    char *clean = text_sanitise(bytes_of_text(text));
    size_t count = clean ? text_letter_count(clean) : 0;
    bool fits = count >= 1 && count <= NAME_LETTERS_MAX;
    const uint8_t *next = (const uint8_t *)clean;
    for (size_t i = 0; fits && i < count; i++) {
        next += utf8proc_iterate(next, -1, &name->letters[i]);
    }
    free(clean);
    return fits;
}
