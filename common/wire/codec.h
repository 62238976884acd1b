// Structs to and from msgpack, by tables of fields, so that encoding and decoding cannot drift
// apart. A value is one array: its kind, then its fields in order. Readers ignore any more.
#pragma once

#include "common/view/table.h"

typedef enum {
    FIELD_INT,   // int32_t or an enum, from `least` to `most`
    FIELD_LONG,  // uint64_t
    FIELD_BOOL,  // bool
    FIELD_TEXT,  // char[size]: a msgpack str, in UTF-8
    FIELD_FIXED, // uint8_t[size]: a bin of that size
    FIELD_BYTES, // Bytes: a bin, borrowed from the input
    FIELD_WORDS, // WordSpan: an array of int32_t, borrowed from the Decoder
} FieldType;

typedef struct {
    FieldType type;
    size_t offset;
    size_t size;
    int32_t least;
    int32_t most;
} Field;

#define FIELD(Struct, member, field_type) \
    { (field_type), offsetof(Struct, member), sizeof(((Struct *)0)->member), INT32_MIN, INT32_MAX }
#define FIELD_RANGE(Struct, member, least, most) \
    { FIELD_INT, offsetof(Struct, member), sizeof(int32_t), (least), (most) }

enum {
    FIELDS_MAX = 10
};

// The fields of one kind of value. Unused ones have size 0.
typedef struct {
    Field fields[FIELDS_MAX];
} FieldList;

// The kinds of a struct whose first member is an enum that indexes `layouts`.
typedef struct {
    const FieldList *layouts;
    int32_t count;
} Codec;

// Holds the words of the value last decoded. All zeros is ready; ARRAY_FREE releases it.
typedef Words Decoder;

// Below, `value` is the struct that the codec describes.
void codec_encode(Codec codec, const void *value, Buffer *out);
// Takes any bytes. Fails unless they are exactly one value of a known kind.
bool codec_decode(Codec codec, Bytes bytes, Decoder *decoder, void *value);
