// UTF-8 text, on utf8proc.
#include "common/base/text.h"

#include <stdio.h>
#include <utf8proc.h>

char *text_format_list(const char *format, va_list arguments) {
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0) {
        abort();
    }
    return text;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}

bool text_copy(char *to, size_t size, const char *from) {
    size_t length = strnlen(from, size);
    bool fits = length < size;
    if (!fits) {
        length = text_valid_length((Bytes){(const uint8_t *)from, size - 1});
    }
    memmove(to, from, length);
    to[length] = '\0';
    return fits;
}

bool text_equal(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

bool text_ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && text_equal(text + length - strlen(ending), ending);
}

char *text_trim(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    text[length] = '\0';
    return text;
}

void text_to_id(char *text) {
    for (char *letter = text; *letter; letter++) {
        if (*letter >= 'A' && *letter <= 'Z') {
            *letter = (char)(*letter - 'A' + 'a');
        } else if (*letter == ' ' || *letter == '-') {
            *letter = '_';
        }
    }
}

// The size of the first character of `bytes`, or 0 if there is no valid one.
static size_t first_letter(Bytes bytes, int32_t *letter) {
    utf8proc_ssize_t size = utf8proc_iterate(bytes.data, (utf8proc_ssize_t)bytes.size, letter);
    return size > 0 && *letter != 0 ? (size_t)size : 0;
}

size_t text_valid_length(Bytes bytes) {
    size_t length = 0;
    int32_t letter;
    for (size_t size; (size = first_letter(bytes_from(bytes, length), &letter)) > 0;) {
        length += size;
    }
    return length;
}

size_t text_letter_count(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += (*text & 0xC0) != 0x80;
    }
    return count;
}

static bool is_visible(int32_t letter) {
    enum {
        BLANK_BRAILLE = 0x2800,
        // The last two code points of each plane are never characters, and XML forbids some.
        PLANE_END = 0xFFFE,
    };
    utf8proc_category_t category = utf8proc_category(letter);
    return category < UTF8PROC_CATEGORY_ZS && letter != BLANK_BRAILLE &&
           (letter & PLANE_END) != PLANE_END;
}

// `text` is valid, so this fails only for want of memory.
static char *map_letters(Bytes text, utf8proc_option_t options) {
    uint8_t *mapped;
    if (utf8proc_map(text.data, (utf8proc_ssize_t)text.size, &mapped, options) < 0) {
        abort();
    }
    return (char *)mapped;
}

char *text_sanitise(Bytes bytes) {
    if (text_valid_length(bytes) != bytes.size) {
        return NULL;
    }
    char *stripped = map_letters(bytes, UTF8PROC_IGNORE | UTF8PROC_STRIPCC);
    Buffer visible = {0};
    bool space_due = false;
    int32_t letter;
    size_t size;
    for (Bytes rest = bytes_of_text(stripped); (size = first_letter(rest, &letter)) > 0;
         rest = bytes_from(rest, size)) {
        if (is_visible(letter)) {
            buffer_append(&visible, bytes_of_text(space_due ? " " : ""));
            buffer_append(&visible, (Bytes){rest.data, size});
            space_due = false;
        } else if (utf8proc_category(letter) == UTF8PROC_CATEGORY_ZS) {
            space_due = visible.count > 0;
        }
    }
    // Last, since dropping a character can bring together two that compose.
    char *clean = map_letters(buffer_bytes(&visible), UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    ARRAY_FREE(&visible);
    free(stripped);
    return clean;
}

char *text_escape(const char *text) {
    Buffer escaped = {0};
    for (Bytes rest = bytes_of_text(text); rest.size > 0;) {
        int32_t letter;
        size_t size = first_letter(rest, &letter);
        if (size > 0 && (is_visible(letter) || letter == ' ')) {
            buffer_append(&escaped, (Bytes){rest.data, size});
        } else {
            buffer_printf(&escaped, "\\x%02x", rest.data[0]);
            size = 1;
        }
        rest = bytes_from(rest, size);
    }
    return buffer_into_text(escaped);
}
