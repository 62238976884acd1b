// Typed growable arrays. All zeros is an empty array; growing moves the items.
#pragma once

#include <string.h>

#include "common/base/memory.h"

#define ARRAY(Type)      \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

// Makes room for `extra` more items.
#define ARRAY_RESERVE(array, extra)                                                \
    ((array)->items && (array)->count + (extra) <= (array)->capacity               \
         ? (void)0                                                                 \
         : (void)((array)->items = memory_grow((array)->items, &(array)->capacity, \
                                               (array)->count + (extra), sizeof *(array)->items)))

#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, 1), (void)((array)->items[(array)->count++] = (__VA_ARGS__)))

// Removes `length` items from `index` on, keeping the order of the rest.
#define ARRAY_REMOVE(array, index, length)                                        \
    ((array)->count -= (length),                                                  \
     (void)memmove((array)->items + (index), (array)->items + (index) + (length), \
                   ((array)->count - (index)) * sizeof *(array)->items))

#define ARRAY_FREE(array) \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

// Empties it. Room for more than `kept` items is given back if most of it stood unused, so that one
// busy moment does not set the size of a thousand arrays for good.
#define ARRAY_CLEAR(array, kept)                                         \
    ((array)->capacity > (kept) + 4 * (array)->count ? ARRAY_FREE(array) \
                                                     : (void)((array)->count = 0))

// Loops with `item` pointing at each element. The body must not grow the array.
#define ARRAY_EACH(item, array)                              \
    for (__typeof__(*(array)->items) *item = (array)->items; \
         item && item < (array)->items + (array)->count; item++)
