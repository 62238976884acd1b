// Noting rows before they change, and telling the difference afterwards.
#include "common/view/edits.h"

#include <assert.h>

#include "common/view/rows.h"

enum {
    OLD_ROWS_KEPT = 8
};

int32_t *edits_open(Edits *edits, View *view, ViewTable table, int32_t slot) {
    Tables tables = view_tables(view);
    int32_t width = tables.shapes[table].width;
    Table *rows = growable(tables, table);
    table_extend(rows, width, slot + 1);
    int32_t *cells = rows->cells + slot * width;
    while (edits->noted.count <= (size_t)slot) {
        ARRAY_PUSH(&edits->noted, 0);
    }
    if (!(edits->noted.items[slot] & 1U << table)) {
        edits->noted.items[slot] |= (uint8_t)(1U << table);
        OldRow old = {.table = table, .slot = slot};
        assert(cells_size(width) <= sizeof old.row);
        memcpy(&old.row, cells, cells_size(width));
        ARRAY_PUSH(&edits->old_rows, old);
    }
    return cells;
}

void edits_clear(Edits *edits) {
    if (edits->old_rows.count > 0) {
        ARRAY_EACH (old, &edits->old_rows) {
            edits->noted.items[old->slot] = 0;
        }
        ARRAY_CLEAR(&edits->old_rows, OLD_ROWS_KEPT);
    }
}

static int compare_places(const void *left, const void *right) {
    const OldRow *a = left;
    const OldRow *b = right;
    return a->table != b->table ? (int)a->table - (int)b->table : a->slot - b->slot;
}

void edits_describe(Edits *edits, const View *before, const View *view, Words *changes) {
    Tables tables = view_tables(view);
    tables_diff_fixed(view_tables(before), tables, changes);
    if (edits->old_rows.count > 1) {
        qsort(edits->old_rows.items, edits->old_rows.count, sizeof(OldRow), compare_places);
    }
    ARRAY_EACH (old, &edits->old_rows) {
        tables_diff_row(tables, (RowPlace){old->table, old->slot}, (const int32_t *)&old->row,
                        view->tick, changes);
    }
}

void edits_deinit(Edits *edits) {
    ARRAY_FREE(&edits->old_rows);
    ARRAY_FREE(&edits->noted);
}
