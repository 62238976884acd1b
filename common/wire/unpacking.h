// Reads the one shape of msgpack value that frames and records have: an array of plain values and
// lists of words.
//
// msgpack-c's usual unpacker allocates for whatever count an array declares, so that five bytes can
// ask for gigabytes. Here its parser runs on a budget instead: no array is begun unless the bytes
// could hold all its elements.
#pragma once

#include "common/view/table.h"

enum {
    // The most array elements in one value, whatever its size in bytes.
    UNPACKED_ELEMENTS_MAX = 4 << 20,
    // Any further items of the array are read and dropped.
    UNPACKED_ITEMS_MAX = 12,
};

typedef enum {
    ITEM_OTHER, // Nil, a float or an extension.
    ITEM_NATURAL,
    ITEM_NEGATIVE,
    ITEM_BOOL,
    ITEM_TEXT, // Not checked for UTF-8.
    ITEM_BYTES,
    ITEM_WORDS, // An array of int32_t.
} ItemType;

typedef struct {
    ItemType type;
    uint32_t size; // In bytes or in words.
    union {
        uint64_t natural; // A bool's value too, and where in the words a list starts.
        int64_t negative;
        const uint8_t *data;
    };
} Item;

typedef struct {
    Item items[UNPACKED_ITEMS_MAX];
    size_t count;
} Items;

// Takes any bytes, and fails unless they are exactly one such array. Replaces `words`.
bool unpacking_read(Bytes bytes, Items *items, Words *words);

static inline bool item_to_int32(Item item, int32_t *value) {
    *value = (int32_t)item.negative;
    return item.type == ITEM_NATURAL ? item.natural <= INT32_MAX
                                     : item.type == ITEM_NEGATIVE && item.negative >= INT32_MIN;
}
