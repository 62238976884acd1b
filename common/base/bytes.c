// Borrowed runs of bytes, and the buffer that owns them.
#include "common/base/bytes.h"

#include <arpa/inet.h>
#include <assert.h>

#include "common/base/text.h"

Bytes bytes_of_text(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool bytes_equal(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

Bytes bytes_from(Bytes bytes, size_t offset) {
    assert(offset <= bytes.size);
    return offset == 0 ? bytes : (Bytes){bytes.data + offset, bytes.size - offset};
}

char *bytes_to_text(Bytes bytes) {
    char *text = NEW_ARRAY(char, bytes.size + 1);
    if (bytes.size > 0) {
        memcpy(text, bytes.data, bytes.size);
    }
    return text;
}

uint32_t bytes_read_be32(const uint8_t *from) {
    uint32_t value;
    memcpy(&value, from, sizeof value);
    return ntohl(value);
}

void bytes_write_be32(uint8_t *to, uint32_t value) {
    value = htonl(value);
    memcpy(to, &value, sizeof value);
}

Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){buffer->items, buffer->count};
}

void buffer_append(Buffer *buffer, Bytes bytes) {
    if (bytes.size > 0) {
        ARRAY_RESERVE(buffer, bytes.size);
        memcpy(buffer->items + buffer->count, bytes.data, bytes.size);
        buffer->count += bytes.size;
    }
}

void buffer_consume(Buffer *buffer, size_t size) {
    assert(size <= buffer->count);
    if (size > 0) {
        ARRAY_REMOVE(buffer, 0, size);
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    buffer_append(buffer, bytes_of_text(text));
    free(text);
}

const char *buffer_text(Buffer *buffer) {
    ARRAY_RESERVE(buffer, 1);
    buffer->items[buffer->count] = 0;
    return (const char *)buffer->items;
}

char *buffer_into_text(Buffer buffer) {
    ARRAY_PUSH(&buffer, '\0');
    return (char *)buffer.items;
}
