// Structs to and from msgpack arrays.
#include "common/wire/codec.h"

#include "common/base/text.h"
#include "common/wire/packing.h"
#include "common/wire/unpacking.h"

_Static_assert((int)FIELDS_MAX < UNPACKED_ITEMS_MAX, "a kind and its fields are all kept");

static size_t field_count(const FieldList *layout) {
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
    const FieldList *layout = &codec.layouts[kind];
    size_t count = field_count(layout);
    packing_add_array(out, count + 1);
    packing_add_int(out, kind);
    for (const Field *field = layout->fields; field < layout->fields + count; field++) {
        encode_field(field, (const char *)value + field->offset, out);
    }
}

static bool decode_int(Item item, int32_t least, int32_t most, int32_t *value) {
    return item_to_int32(item, value) && *value >= least && *value <= most;
}

static bool decode_text(Bytes bytes, size_t size, char *text) {
    if (bytes.size >= size || text_valid_length(bytes) != bytes.size) {
        return false;
    }
    if (bytes.size > 0) {
        memcpy(text, bytes.data, bytes.size);
    }
    text[bytes.size] = '\0';
    return true;
}

static bool decode_field(const Field *field, Item item, const Decoder *decoder, void *member) {
    static const ItemType WANTED[] = {
        [FIELD_LONG] = ITEM_NATURAL, [FIELD_BOOL] = ITEM_BOOL,   [FIELD_TEXT] = ITEM_TEXT,
        [FIELD_FIXED] = ITEM_BYTES,  [FIELD_BYTES] = ITEM_BYTES, [FIELD_WORDS] = ITEM_WORDS,
    };
    if (field->type != FIELD_INT && item.type != WANTED[field->type]) {
        return false;
    }
    switch (field->type) {
    case FIELD_INT:
        return decode_int(item, field->least, field->most, member);
    case FIELD_LONG:
        *(uint64_t *)member = item.natural;
        break;
    case FIELD_BOOL:
        *(bool *)member = item.natural;
        break;
    case FIELD_TEXT:
        return decode_text((Bytes){item.data, item.size}, field->size, member);
    case FIELD_FIXED:
        if (item.size != field->size) {
            return false;
        }
        memcpy(member, item.data, item.size);
        break;
    case FIELD_BYTES:
        *(Bytes *)member = (Bytes){item.data, item.size};
        break;
    case FIELD_WORDS:
        *(WordSpan *)member = (WordSpan){decoder->items + item.natural, item.size};
        break;
    }
    return true;
}

bool codec_decode(Codec codec, Bytes bytes, Decoder *decoder, void *value) {
    Items array;
    int32_t *kind = value;
    if (!unpacking_read(bytes, &array, decoder) || array.count == 0 ||
        !decode_int(array.items[0], 0, codec.count - 1, kind)) {
        return false;
    }
    const FieldList *layout = &codec.layouts[*kind];
    size_t count = field_count(layout);
    for (size_t i = 0; i < count; i++) {
        const Field *field = &layout->fields[i];
        if (i + 1 == array.count ||
            !decode_field(field, array.items[i + 1], decoder, (char *)value + field->offset)) {
            return false;
        }
    }
    return true;
}
