// msgpack-c's own parser, run with callbacks that only count.
#include "common/wire/bounds.h"

#include <msgpack/unpack.h>
#include <msgpack/unpack_define.h>

#include "common/wire/codec.h"

typedef struct {
    size_t elements;
    size_t elements_max;
} Budget;

// What stands in for a value: how deeply it nests.
typedef int Depth;

static int scalar(const Budget *budget, Depth *depth) {
    (void)budget;
    *depth = 0;
    return 0;
}

static int array(Budget *budget, size_t count, Depth *depth) {
    *depth = 1;
    if (count > budget->elements_max - budget->elements) {
        return -1;
    }
    budget->elements += count;
    return 0;
}

static int array_item(Depth *depth, Depth item) {
    *depth = item >= *depth ? item + 1 : *depth;
    return *depth > CODEC_DEPTH_MAX ? -1 : 0;
}

#define msgpack_unpack_func(result, name) __attribute__((unused)) static result counter##name
#define msgpack_unpack_struct(name) struct counter##name
#define msgpack_unpack_object Depth
#define msgpack_unpack_user Budget
#define msgpack_unpack_callback(name) count##name

#define count_root(budget) 0
#define count_number(budget, value, depth) ((void)(value), scalar(budget, depth))
#define count_uint8 count_number
#define count_uint16 count_number
#define count_uint32 count_number
#define count_uint64 count_number
#define count_int8 count_number
#define count_int16 count_number
#define count_int32 count_number
#define count_int64 count_number
#define count_float count_number
#define count_double count_number
#define count_nil scalar
#define count_true scalar
#define count_false scalar
#define count_string(budget, base, start, length, depth) scalar(budget, depth)
#define count_str count_string
#define count_bin count_string
#define count_ext count_string
#define count_array array
#define count_array_item(budget, depth, item) array_item(depth, item)
#define count_map(budget, count, depth) (-1)
#define count_map_item(budget, depth, key, value) (-1)

#include <msgpack/unpack_template.h>

bool bounds_check(Bytes bytes, size_t *elements) {
    struct counter_context context;
    counter_init(&context);
    context.user = (Budget){0, bytes.size < CODEC_ELEMENTS_MAX ? bytes.size : CODEC_ELEMENTS_MAX};
    size_t offset = 0;
    bool whole = bytes.size > 0 &&
                 counter_execute(&context, (const char *)bytes.data, bytes.size, &offset) == 1;
    *elements = context.user.elements;
    return whole && offset == bytes.size;
}
