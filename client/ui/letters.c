// Letters and line-break rules.
#include "client/ui/letters.h"

#include <uchar.h>
#include <utf8proc.h>

static const char32_t NEVER_START_A_LINE[] =
    U"、。，．・：；？！ー）」』ぁぃぅぇぉっゃゅょァィゥェォッャュョ.,!?):%";
static const char32_t NEVER_END_A_LINE[] = U"（「『(";

Letter letter_at(const char *text) {
    int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &code);
    return size > 0 ? (Letter){code, (size_t)size} : (Letter){0xfffd, 1};
}

size_t letter_before(const char *text, size_t offset) {
    while (offset > 0) {
        if (((uint8_t)text[--offset] & 0xc0) != 0x80) {
            break;
        }
    }
    return offset;
}

bool letter_is_unspaced(int32_t code) {
    return (code >= 0x3000 && code <= 0x30ff) || (code >= 0x3400 && code <= 0x9fff) ||
           (code >= 0xff00 && code <= 0xff9f);
}

static bool is_among(const char32_t *letters, int32_t code) {
    while (*letters && *letters != (char32_t)code) {
        letters++;
    }
    return *letters != 0;
}

bool letters_may_break(int32_t before, int32_t after) {
    return after == ' ' ||
           ((letter_is_unspaced(before) || letter_is_unspaced(after)) &&
            !is_among(NEVER_END_A_LINE, before) && !is_among(NEVER_START_A_LINE, after));
}
