// Allocation. Running out of memory ends the process: every input is bounded well below that.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// The `Type` that holds `pointer` as its `member`. This is how a callback finds its owner.
#define CONTAINER_OF(pointer, Type, member) \
    ((Type *)(void *)((char *)(pointer)-offsetof(Type, member)))

// Zeroed memory, released with free().
#define NEW(Type) ((Type *)memory_allocate(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_allocate(count, sizeof(Type)))

__attribute__((returns_nonnull)) void *memory_allocate(size_t count, size_t size);

__attribute__((returns_nonnull)) void *memory_resize(void *items, size_t count, size_t size);

// Returns `items` with room for at least `needed` elements, and raises `*capacity` to match.
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t *capacity, size_t needed,
                                                   size_t size);
