// Tables of rows: growing, copying and comparing them.
#include "common/view/table.h"

#include "common/base/number.h"
#include "common/view/rows.h"

void words_append(Words *words, WordSpan more) {
    if (more.count > 0) {
        ARRAY_RESERVE(words, more.count);
        memcpy(words->items + words->count, more.items, more.count * sizeof *more.items);
        words->count += more.count;
    }
}

void words_clear(Words *words) {
    ARRAY_CLEAR(words, 128);
}

// By an eighth only: tables are most of a room's memory, and soon reach their size.
static void reserve(Table *table, int32_t width, int32_t count) {
    if (count > table->capacity) {
        table->capacity = count + count / 8;
        table->cells = memory_resize(table->cells, (size_t)table->capacity, cells_size(width));
    }
}

void table_extend(Table *table, int32_t width, int32_t count) {
    if (count <= table->count) {
        return;
    }
    reserve(table, width, count);
    memset(table->cells + table->count * width, 0, cells_size((count - table->count) * width));
    table->count = count;
}

int32_t table_free_slot(const Table *table, int32_t width, int32_t from) {
    while (from < table->count && table->cells[from * width]) {
        from++;
    }
    return from;
}

void table_copy(Table *to, const Table *from, int32_t width) {
    reserve(to, width, from->count);
    to->count = from->count;
    if (from->count > 0) {
        memcpy(to->cells, from->cells, cells_size(from->count * width));
    }
}

static bool rows_equal(Table a, Table b, int32_t width) {
    Table longer = a.count > b.count ? a : b;
    int32_t shared = min32(a.count, b.count);
    for (int32_t slot = shared; slot < longer.count; slot++) {
        if (longer.cells[slot * width]) {
            return false;
        }
    }
    return shared == 0 || memcmp(a.cells, b.cells, cells_size(shared * width)) == 0;
}

bool tables_equal(Tables a, Tables b) {
    for (int32_t i = 0; i < a.count; i++) {
        if (!rows_equal(rows_of(a, i), rows_of(b, i), a.shapes[i].width)) {
            return false;
        }
    }
    return true;
}

void tables_copy(Tables to, Tables from) {
    for (int32_t i = 0; i < to.count; i++) {
        const TableShape *shape = &to.shapes[i];
        Table rows = rows_of(from, i);
        if (shape->fixed) {
            memcpy(rows_of(to, i).cells, rows.cells, cells_size(rows.count * shape->width));
        } else {
            table_copy(growable(to, i), &rows, shape->width);
        }
    }
}

void tables_clear(Tables tables) {
    for (int32_t i = 0; i < tables.count; i++) {
        Table rows = rows_of(tables, i);
        if (tables.shapes[i].fixed) {
            memset(rows.cells, 0, cells_size(rows.count * tables.shapes[i].width));
        } else {
            free(rows.cells);
            *growable(tables, i) = (Table){0};
        }
    }
}
