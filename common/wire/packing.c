// msgpack-c's packer, made to write straight into a buffer: several times faster than through its
// callback, with the same bytes.
#include "common/wire/packing.h"

#include <msgpack/pack_define.h>
#include <msgpack/timestamp.h>

enum {
    HEAD_BYTES_MAX = 9,
    WORD_BYTES_MAX = 5,
};

// Room has been made beforehand.
static inline int put(uint8_t **cursor, const void *bytes, size_t size) {
    memcpy(*cursor, bytes, size);
    *cursor += size;
    return 0;
}

#define msgpack_pack_inline_func(name) __attribute__((unused)) static inline int flat##name
#define msgpack_pack_user uint8_t **
#define msgpack_pack_append_buffer(cursor, bytes, size) return put(cursor, bytes, size)
#define msgpack_pack_ext flat_ext

#include <msgpack/pack_template.h>

static uint8_t *begin(Buffer *out, size_t size_max) {
    ARRAY_RESERVE(out, size_max);
    return out->items + out->count;
}

static void end(Buffer *out, const uint8_t *cursor) {
    out->count = (size_t)(cursor - out->items);
}

void packing_add_array(Buffer *out, size_t count) {
    uint8_t *cursor = begin(out, HEAD_BYTES_MAX);
    flat_array(&cursor, count);
    end(out, cursor);
}

void packing_add_int(Buffer *out, int32_t value) {
    uint8_t *cursor = begin(out, HEAD_BYTES_MAX);
    flat_int32(&cursor, value);
    end(out, cursor);
}

void packing_add_long(Buffer *out, uint64_t value) {
    uint8_t *cursor = begin(out, HEAD_BYTES_MAX);
    flat_uint64(&cursor, value);
    end(out, cursor);
}

void packing_add_bool(Buffer *out, bool value) {
    uint8_t *cursor = begin(out, HEAD_BYTES_MAX);
    (value ? flat_true : flat_false)(&cursor);
    end(out, cursor);
}

void packing_add_text(Buffer *out, const char *text) {
    uint8_t *cursor = begin(out, HEAD_BYTES_MAX);
    flat_str(&cursor, strlen(text));
    end(out, cursor);
    buffer_append(out, bytes_of_text(text));
}

void packing_add_bytes(Buffer *out, Bytes bytes) {
    uint8_t *cursor = begin(out, HEAD_BYTES_MAX);
    flat_bin(&cursor, bytes.size);
    end(out, cursor);
    buffer_append(out, bytes);
}

void packing_add_words(Buffer *out, WordSpan words) {
    uint8_t *cursor = begin(out, HEAD_BYTES_MAX + words.count * WORD_BYTES_MAX);
    flat_array(&cursor, words.count);
    for (size_t i = 0; i < words.count; i++) {
        flat_int32(&cursor, words.items[i]);
    }
    end(out, cursor);
}
