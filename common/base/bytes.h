// Borrowed runs of bytes, and the buffer that owns them.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/base/array.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef ARRAY(uint8_t) Buffer;

Bytes bytes_of_text(const char *text);
bool bytes_equal(Bytes a, Bytes b);
// The part of `bytes` from `offset` on, which must lie within it.
Bytes bytes_from(Bytes bytes, size_t offset);
// A terminated copy, released with free().
char *bytes_to_text(Bytes bytes);

uint32_t bytes_read_be32(const uint8_t *from);
void bytes_write_be32(uint8_t *to, uint32_t value);

Bytes buffer_bytes(const Buffer *buffer);
void buffer_append(Buffer *buffer, Bytes bytes);
// Removes `size` bytes from the front.
void buffer_consume(Buffer *buffer, size_t size);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);
// The contents as a terminated string, valid until the buffer next changes.
const char *buffer_text(Buffer *buffer);
// The same, for the caller to free() in place of the buffer.
char *buffer_into_text(Buffer buffer);
