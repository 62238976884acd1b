// Allocation that does not fail.
#include "common/base/memory.h"

#include <stdio.h>

enum {
    SMALLEST_CAPACITY = 4
};

static void *require(void *memory) {
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_allocate(size_t count, size_t size) {
    return require(calloc(count ? count : 1, size));
}

void *memory_resize(void *items, size_t count, size_t size) {
    return require(reallocarray(items, count, size));
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) {
        return items;
    }
    size_t grown = *capacity + *capacity / 2 + SMALLEST_CAPACITY;
    *capacity = needed > grown ? needed : grown;
    return memory_resize(items, *capacity, size);
}
