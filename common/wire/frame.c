// Length-prefixed frames.
#include "common/wire/frame.h"

#include <assert.h>

size_t frame_begin(Buffer *out) {
    size_t start = out->count;
    buffer_append(out, (Bytes){(const uint8_t[FRAME_HEAD_BYTES]){0}, FRAME_HEAD_BYTES});
    return start;
}

void frame_end(Buffer *out, size_t start) {
    size_t size = out->count - start - FRAME_HEAD_BYTES;
    assert(size <= SERVER_FRAME_BYTES_MAX);
    bytes_write_be32(out->items + start, (uint32_t)size);
}

// Moves bytes over until `partial` has `size` of them, and says whether it has.
static bool fill(Buffer *partial, Bytes *input, size_t size) {
    size_t wanted = partial->count < size ? size - partial->count : 0;
    size_t taken = wanted < input->size ? wanted : input->size;
    buffer_append(partial, (Bytes){input->data, taken});
    *input = bytes_from(*input, taken);
    return taken == wanted;
}

FrameResult frame_read(FrameReader *reader, Bytes *input, size_t size_max, Bytes *body) {
    Buffer *partial = &reader->partial;
    if (reader->partial_is_spent) {
        frame_reader_reset(reader);
    }
    if (partial->count == 0 && input->size >= FRAME_HEAD_BYTES) {
        size_t size = bytes_read_be32(input->data);
        if (size <= size_max && size <= input->size - FRAME_HEAD_BYTES) {
            *body = (Bytes){input->data + FRAME_HEAD_BYTES, size};
            *input = bytes_from(*input, FRAME_HEAD_BYTES + size);
            return FRAME_WHOLE;
        }
    }
    if (!fill(partial, input, FRAME_HEAD_BYTES)) {
        return FRAME_WANTING;
    }
    size_t size = bytes_read_be32(partial->items);
    if (size > size_max) {
        return FRAME_TOO_LARGE;
    }
    if (!fill(partial, input, FRAME_HEAD_BYTES + size)) {
        return FRAME_WANTING;
    }
    *body = bytes_from(buffer_bytes(partial), FRAME_HEAD_BYTES);
    reader->partial_is_spent = true;
    return FRAME_WHOLE;
}

void frame_reader_reset(FrameReader *reader) {
    ARRAY_FREE(&reader->partial);
    reader->partial_is_spent = false;
}
