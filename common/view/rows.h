// How the files of this folder reach the rows that a shape describes.
#pragma once

#include "common/view/table.h"

static inline size_t cells_size(int32_t count) {
    return (size_t)count * sizeof(int32_t);
}

static inline Table *growable(Tables tables, int32_t index) {
    return (Table *)(void *)(tables.base + tables.shapes[index].offset);
}

static inline Table rows_of(Tables tables, int32_t index) {
    const TableShape *shape = &tables.shapes[index];
    if (!shape->fixed) {
        return *growable(tables, index);
    }
    return (Table){(int32_t *)(void *)(tables.base + shape->offset), shape->rows_max, 0};
}
