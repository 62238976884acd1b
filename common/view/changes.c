// Lists of changes: written, read and applied.
//
// A change starts with a head, `code + 16 * argument`, which keeps the common ones to a byte:
//     advance  0 + 16 * ticks
//     effect   1 + 16 * kind,  source, target
//     removal  2 + 16 * table, slot
//     row      3 + table + 16 * mask, slot, a delta for each bit of the mask
#include "common/view/changes.h"

#include <assert.h>

#include "common/base/number.h"
#include "common/view/rows.h"

enum {
    CODES = 16,
    ROW_WIDTH_MAX = 27, // So that a head fits an int32_t.
};

static const int32_t EMPTY_ROW[ROW_WIDTH_MAX];

int32_t change_advance_word(int32_t ticks) {
    return CHANGE_ADVANCE + CODES * ticks;
}

void changes_add_advance(Words *changes, int32_t ticks) {
    if (ticks > 0) {
        ARRAY_PUSH(changes, change_advance_word(ticks));
    }
}

void changes_add_effect(Words *changes, Effect effect) {
    int32_t words[] = {CHANGE_EFFECT + CODES * (int32_t)effect.kind, effect.source, effect.target};
    words_append(changes, (WordSpan){words, COUNT_OF(words)});
}

bool changes_next(WordSpan *changes, Change *change) {
    if (changes->count == 0 || changes->items[0] < 0) {
        return false;
    }
    const int32_t *words = changes->items;
    int32_t code = words[0] % CODES;
    int32_t argument = words[0] / CODES;
    static const size_t LENGTHS[] = {
        [CHANGE_ADVANCE] = 1, [CHANGE_EFFECT] = 3, [CHANGE_REMOVAL] = 2, [CHANGE_ROW] = 2};
    *change = (Change){.kind = (ChangeKind)min32(code, CHANGE_ROW)};
    change->mask = change->kind == CHANGE_ROW ? (uint32_t)argument : 0;
    size_t length = LENGTHS[change->kind] + (size_t)__builtin_popcount(change->mask);
    if (length > changes->count) {
        return false;
    }
    if (change->kind == CHANGE_ADVANCE) {
        change->ticks = argument;
    } else if (change->kind == CHANGE_EFFECT) {
        change->effect = (Effect){(EffectKind)argument, words[1], words[2]};
    } else {
        change->table = change->kind == CHANGE_ROW ? code - CHANGE_ROW : argument;
        change->slot = words[1];
        change->deltas = words + 2;
    }
    *changes = (WordSpan){words + length, changes->count - length};
    return change->kind != CHANGE_EFFECT || argument < EFFECT_COUNT;
}

// What a row holds before its first change.
static void blank_row(const TableShape *shape, int32_t tick, int32_t row[ROW_WIDTH_MAX]) {
    assert(shape->width <= ROW_WIDTH_MAX);
    memcpy(row, EMPTY_ROW, sizeof EMPTY_ROW);
    if (!shape->fixed) {
        row[shape->tick_cell] = tick;
        row[0] = true;
    }
}

static size_t row_words_max(const TableShape *shape) {
    return (size_t)shape->width + 2;
}

// Returns the end of what it wrote. It has no branch, as which cells differ cannot be predicted.
static inline int32_t *write_row(int32_t *words, const TableShape *shape, RowPlace place,
                                 const int32_t *before, const int32_t *after) {
    int32_t *end = words + 2;
    int32_t mask = 0;
    for (int32_t cell = !shape->fixed, width = shape->width, bit = 1; cell < width;
         cell++, bit *= 2) {
        int32_t delta = after[cell] - before[cell];
        *end = delta;
        end += delta != 0;
        mask |= delta != 0 ? bit : 0;
    }
    words[0] = CHANGE_ROW + place.table + CODES * mask;
    words[1] = place.slot;
    return end;
}

static void add_row(Words *changes, const TableShape *shape, RowPlace place, const int32_t *before,
                    const int32_t *after) {
    ARRAY_RESERVE(changes, row_words_max(shape));
    int32_t *end = write_row(changes->items + changes->count, shape, place, before, after);
    changes->count = (size_t)(end - changes->items);
}

void tables_diff_row(Tables tables, RowPlace place, const int32_t *before, int32_t tick,
                     Words *changes) {
    const TableShape *shape = &tables.shapes[place.table];
    Table rows = rows_of(tables, place.table);
    const int32_t *after =
        place.slot < rows.count ? rows.cells + place.slot * shape->width : EMPTY_ROW;
    if (memcmp(before, after, cells_size(shape->width)) == 0) {
        return;
    }
    if (shape->fixed || (before[0] && after[0])) {
        add_row(changes, shape, place, before, after);
    } else if (after[0]) {
        int32_t blank[ROW_WIDTH_MAX];
        blank_row(shape, tick, blank);
        add_row(changes, shape, place, blank, after);
    } else {
        ARRAY_PUSH(changes, CHANGE_REMOVAL + CODES * place.table);
        ARRAY_PUSH(changes, place.slot);
    }
}

void tables_describe(Tables current, int32_t tick, Words *changes) {
    size_t words_max = 0;
    for (int32_t table = 0; table < current.count; table++) {
        words_max += (size_t)rows_of(current, table).count * row_words_max(&current.shapes[table]);
    }
    ARRAY_RESERVE(changes, words_max);
    int32_t *end = changes->items + changes->count;
    for (int32_t table = 0; table < current.count; table++) {
        const TableShape *shape = &current.shapes[table];
        Table rows = rows_of(current, table);
        int32_t blank[ROW_WIDTH_MAX];
        blank_row(shape, tick, blank);
        for (int32_t slot = 0; slot < rows.count; slot++) {
            const int32_t *row = rows.cells + slot * shape->width;
            if (shape->fixed ? memcmp(row, blank, cells_size(shape->width)) != 0 : row[0]) {
                end = write_row(end, shape, (RowPlace){table, slot}, blank, row);
            }
        }
    }
    changes->count = (size_t)(end - changes->items);
}

static int32_t highest_value(int32_t most, const Content *content) {
    switch (most) {
    case LAST_ENEMY_KIND:
        return (int32_t)content->enemies.count - 1;
    case LAST_ALLY_KIND:
        return (int32_t)content->allies.count - 1;
    case LAST_ROAD:
        return (int32_t)content->map.roads.count - 1;
    case LAST_COLUMN:
        return content->map.width - 1;
    case LAST_ROW:
        return content->map.height - 1;
    case LAST_DIFFICULTY:
        return (int32_t)content->difficulties.count - 1;
    default:
        return most;
    }
}

static bool add_deltas(const TableShape *shape, const Content *content, const Change *change,
                       int32_t *row) {
    const int32_t *delta = change->deltas;
    for (uint32_t mask = change->mask; mask; mask &= mask - 1) {
        int32_t cell = __builtin_ctz(mask) + !shape->fixed;
        if (cell >= shape->width) {
            return false;
        }
        int64_t value = (int64_t)row[cell] + *delta++;
        if (value < 0 || value > highest_value(shape->maxima[cell], content)) {
            return false;
        }
        row[cell] = (int32_t)value;
    }
    return true;
}

bool tables_apply(Tables tables, const Content *content, int32_t tick, const Change *change) {
    if (change->table >= tables.count) {
        return false;
    }
    const TableShape *shape = &tables.shapes[change->table];
    if (change->slot < 0 || change->slot >= shape->rows_max) {
        return false;
    }
    Table rows = rows_of(tables, change->table);
    int32_t start = change->slot * shape->width;
    bool present = change->slot < rows.count && (shape->fixed || rows.cells[start]);
    if (change->kind == CHANGE_REMOVAL) {
        if (present && !shape->fixed) {
            memset(rows.cells + start, 0, cells_size(shape->width));
        }
        return present && !shape->fixed;
    }
    int32_t row[ROW_WIDTH_MAX];
    if (present) {
        memcpy(row, rows.cells + start, cells_size(shape->width));
    } else {
        blank_row(shape, tick, row);
    }
    if (!add_deltas(shape, content, change, row)) {
        return false;
    }
    if (!present) {
        table_extend(growable(tables, change->table), shape->width, change->slot + 1);
    }
    memcpy(rows_of(tables, change->table).cells + start, row, cells_size(shape->width));
    return true;
}
