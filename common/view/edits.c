// Noting rows before they change, and telling the difference afterwards.
#include "common/view/edits.h"

#include "common/view/rows.h"

enum {
    // After a busier tick the memory is given back, or each room would keep its busiest.
    OLD_ROWS_KEPT = 32
};

static void forget_rows(Edits *edits) {
    ARRAY_EACH (old, &edits->old_rows) {
        edits->noted.items[old->place.slot] = 0;
    }
    if (edits->old_rows.count > OLD_ROWS_KEPT) {
        ARRAY_FREE(&edits->old_rows);
        ARRAY_FREE(&edits->old_cells);
    }
    edits->old_rows.count = edits->old_cells.count = 0;
}

void edits_begin(Edits *edits, const View *view) {
    forget_rows(edits);
    edits->match = view->match;
    memcpy(edits->seats, view->seats, sizeof edits->seats);
}

int32_t *edits_open(Edits *edits, View *view, ViewTable table, int32_t slot) {
    Tables tables = view_tables(view);
    RowPlace place = {(int32_t)table, slot};
    int32_t width = tables.shapes[table].width;
    if (slot >= rows_of(tables, place.table).count) {
        table_extend(growable(tables, place.table), width, slot + 1);
    }
    int32_t *cells = rows_of(tables, place.table).cells + slot * width;
    while (edits->noted.count <= (size_t)slot) {
        ARRAY_PUSH(&edits->noted, 0);
    }
    if (!(edits->noted.items[slot] & 1U << table)) {
        edits->noted.items[slot] |= (uint8_t)(1U << table);
        ARRAY_PUSH(&edits->old_rows, (OldRow){place, (int32_t)edits->old_cells.count});
        words_append(&edits->old_cells, (WordSpan){cells, (size_t)width});
    }
    return cells;
}

static int compare_places(const void *left, const void *right) {
    RowPlace a = ((const OldRow *)left)->place;
    RowPlace b = ((const OldRow *)right)->place;
    return a.table != b.table ? a.table - b.table : a.slot - b.slot;
}

static void diff_row(const View *view, RowPlace place, const int32_t *before, Words *changes) {
    tables_diff_row(view_tables(view), place, before, view->tick, changes);
}

void edits_end(Edits *edits, const View *view, Words *changes) {
    if (memcmp(&edits->match, &view->match, sizeof view->match) != 0) {
        diff_row(view, (RowPlace){TABLE_MATCH, 0}, (const int32_t *)&edits->match, changes);
    }
    if (memcmp(edits->seats, view->seats, sizeof view->seats) != 0) {
        for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
            diff_row(view, (RowPlace){TABLE_SEATS, seat}, (const int32_t *)&edits->seats[seat],
                     changes);
        }
    }
    if (edits->old_rows.count > 1) {
        qsort(edits->old_rows.items, edits->old_rows.count, sizeof(OldRow), compare_places);
    }
    ARRAY_EACH (old, &edits->old_rows) {
        diff_row(view, old->place, edits->old_cells.items + old->first_cell, changes);
    }
    forget_rows(edits);
}

void edits_deinit(Edits *edits) {
    ARRAY_FREE(&edits->old_rows);
    ARRAY_FREE(&edits->old_cells);
    ARRAY_FREE(&edits->noted);
}
