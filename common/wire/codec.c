// Structs to and from msgpack arrays.
#include "common/wire/codec.h"

#include <msgpack.h>

#include "common/base/text.h"
#include "common/wire/bounds.h"
#include "common/wire/packing.h"

static size_t field_count(const Layout *layout) {
    size_t count = 0;
    while (count < FIELDS_MAX && layout->fields[count].size > 0) {
        count++;
    }
    return count;
}

static void encode_field(const Field *field, const void *member, Buffer *out) {
    switch (field->type) {
    case FIELD_INT:
        packing_add_int(out, *(const int32_t *)member);
        break;
    case FIELD_LONG:
        packing_add_long(out, *(const uint64_t *)member);
        break;
    case FIELD_BOOL:
        packing_add_bool(out, *(const bool *)member);
        break;
    case FIELD_TEXT:
        packing_add_text(out, member);
        break;
    case FIELD_FIXED:
        packing_add_bytes(out, (Bytes){member, field->size});
        break;
    case FIELD_BYTES:
        packing_add_bytes(out, *(const Bytes *)member);
        break;
    case FIELD_WORDS:
        packing_add_words(out, *(const WordSpan *)member);
        break;
    }
}

void codec_encode(Codec codec, const void *value, Buffer *out) {
    int32_t kind = *(const int32_t *)value;
    const Layout *layout = &codec.layouts[kind];
    size_t count = field_count(layout);
    packing_add_array(out, count + 1);
    packing_add_int(out, kind);
    for (const Field *field = layout->fields; field < layout->fields + count; field++) {
        encode_field(field, (const char *)value + field->offset, out);
    }
}

static bool decode_int(const msgpack_object *object, int32_t least, int32_t most, int32_t *value) {
    bool positive = object->type == MSGPACK_OBJECT_POSITIVE_INTEGER && object->via.u64 <= INT32_MAX;
    if (!positive && object->type != MSGPACK_OBJECT_NEGATIVE_INTEGER) {
        return false;
    }
    *value = (int32_t)object->via.i64;
    return object->via.i64 >= least && object->via.i64 <= most;
}

static bool decode_text(const msgpack_object *object, size_t size, char *text) {
    if (object->type != MSGPACK_OBJECT_STR) {
        return false;
    }
    Bytes bytes = {(const uint8_t *)object->via.str.ptr, object->via.str.size};
    if (bytes.size >= size || text_valid_length(bytes) != bytes.size) {
        return false;
    }
    if (bytes.size > 0) {
        memcpy(text, bytes.data, bytes.size);
    }
    text[bytes.size] = '\0';
    return true;
}

static bool decode_words(const msgpack_object *object, Decoder *decoder, WordSpan *span) {
    if (object->type != MSGPACK_OBJECT_ARRAY) {
        return false;
    }
    int32_t *words = decoder->items + decoder->count;
    *span = (WordSpan){words, object->via.array.size};
    decoder->count += span->count;
    for (size_t i = 0; i < span->count; i++) {
        if (!decode_int(&object->via.array.ptr[i], INT32_MIN, INT32_MAX, &words[i])) {
            return false;
        }
    }
    return true;
}

static bool decode_field(const Field *field, const msgpack_object *object, Decoder *decoder,
                         void *member) {
    switch (field->type) {
    case FIELD_INT:
        return decode_int(object, field->least, field->most, member);
    case FIELD_LONG:
        if (object->type != MSGPACK_OBJECT_POSITIVE_INTEGER) {
            return false;
        }
        *(uint64_t *)member = object->via.u64;
        return true;
    case FIELD_BOOL:
        if (object->type != MSGPACK_OBJECT_BOOLEAN) {
            return false;
        }
        *(bool *)member = object->via.boolean;
        return true;
    case FIELD_TEXT:
        return decode_text(object, field->size, member);
    case FIELD_FIXED:
        if (object->type != MSGPACK_OBJECT_BIN || object->via.bin.size != field->size) {
            return false;
        }
        memcpy(member, object->via.bin.ptr, field->size);
        return true;
    case FIELD_BYTES:
        if (object->type != MSGPACK_OBJECT_BIN) {
            return false;
        }
        *(Bytes *)member = (Bytes){(const uint8_t *)object->via.bin.ptr, object->via.bin.size};
        return true;
    case FIELD_WORDS:
        return decode_words(object, decoder, member);
    }
    return false;
}

static bool decode_value(Codec codec, const msgpack_object *root, Decoder *decoder, void *value) {
    int32_t *kind = value;
    if (root->type != MSGPACK_OBJECT_ARRAY || root->via.array.size == 0 ||
        !decode_int(root->via.array.ptr, 0, codec.count - 1, kind)) {
        return false;
    }
    const Layout *layout = &codec.layouts[*kind];
    size_t count = field_count(layout);
    if (root->via.array.size <= count) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const Field *field = &layout->fields[i];
        if (!decode_field(field, &root->via.array.ptr[i + 1], decoder,
                          (char *)value + field->offset)) {
            return false;
        }
    }
    return true;
}

bool codec_decode(Codec codec, Bytes bytes, Decoder *decoder, void *value) {
    size_t elements;
    if (!bounds_check(bytes, &elements)) {
        return false;
    }
    // All at once, so that one field's words do not move while the next is read.
    decoder->count = 0;
    ARRAY_RESERVE(decoder, elements);
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    bool ok = msgpack_unpack_next(&unpacked, (const char *)bytes.data, bytes.size, NULL) ==
                  MSGPACK_UNPACK_SUCCESS &&
              decode_value(codec, &unpacked.data, decoder, value);
    msgpack_unpacked_destroy(&unpacked);
    return ok;
}
