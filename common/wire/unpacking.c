// msgpack-c's parser, with callbacks that build items and words instead of a tree.
#include "common/wire/unpacking.h"

#include <msgpack/unpack.h>
#include <msgpack/unpack_define.h>

enum {
    ACCEPT = 0,
    REFUSE = -1,
};

typedef struct {
    Items *items;
    Words *words;
    size_t budget; // Of elements.
    bool began;
} Unpacking;

static int give(Item *item, Item value) {
    *item = value;
    return ACCEPT;
}

static int give_signed(Item *item, int64_t value) {
    return give(item, (Item){value < 0 ? ITEM_NEGATIVE : ITEM_NATURAL, .negative = value});
}

// The outer array is told from the lists in it by being ITEM_OTHER.
static int begin_array(Unpacking *reading, size_t count, Item *array) {
    if (count > reading->budget) {
        return REFUSE;
    }
    reading->budget -= count;
    if (!reading->began) {
        reading->began = true;
        return give(array, (Item){.type = ITEM_OTHER});
    }
    ARRAY_RESERVE(reading->words, count);
    return give(array, (Item){ITEM_WORDS, (uint32_t)count, .natural = reading->words->count});
}

static int add_element(Unpacking *reading, const Item *array, Item element) {
    if (array->type == ITEM_WORDS) {
        int32_t word;
        if (!item_to_int32(element, &word)) {
            return REFUSE;
        }
        reading->words->items[reading->words->count++] = word;
    } else if (reading->items->count < UNPACKED_ITEMS_MAX) {
        reading->items->items[reading->items->count++] = element;
    }
    return ACCEPT;
}

#define msgpack_unpack_func(result, name) __attribute__((unused)) static result parser##name
#define msgpack_unpack_struct(name) struct parser##name
#define msgpack_unpack_object Item
#define msgpack_unpack_user Unpacking
#define msgpack_unpack_callback(name) on##name

#define on_root(reading) ((Item){.type = ITEM_OTHER})
#define on_uint64(reading, value, item) give(item, (Item){ITEM_NATURAL, .natural = (value)})
#define on_uint32 on_uint64
#define on_uint16 on_uint64
#define on_uint8 on_uint64
#define on_int64(reading, value, item) give_signed(item, value)
#define on_int32 on_int64
#define on_int16 on_int64
#define on_int8 on_int64
#define on_true(reading, item) give(item, (Item){ITEM_BOOL, .natural = true})
#define on_false(reading, item) give(item, (Item){ITEM_BOOL, .natural = false})
#define on_nil(reading, item) give(item, on_root(reading))
#define on_float(reading, value, item) ((void)(value), on_nil(reading, item))
#define on_double on_float
#define on_ext(reading, base, start, length, item) on_nil(reading, item)
#define on_run(item_type, start, length, item) \
    give(item, (Item){item_type, length, .data = (const uint8_t *)(start)})
#define on_str(reading, base, start, length, item) on_run(ITEM_TEXT, start, length, item)
#define on_bin(reading, base, start, length, item) on_run(ITEM_BYTES, start, length, item)
#define on_array begin_array
#define on_array_item add_element
#define on_map(reading, count, item) REFUSE
#define on_map_item(reading, map, key, value) REFUSE

#include <msgpack/unpack_template.h>

bool unpacking_read(Bytes bytes, Items *items, Words *words) {
    items->count = words->count = 0;
    struct parser_context context;
    parser_init(&context);
    size_t budget = bytes.size < UNPACKED_ELEMENTS_MAX ? bytes.size : UNPACKED_ELEMENTS_MAX;
    context.user = (Unpacking){items, words, budget, false};
    size_t offset = 0;
    return bytes.size > 0 &&
           parser_execute(&context, (const char *)bytes.data, bytes.size, &offset) == 1 &&
           offset == bytes.size && context.user.began;
}
