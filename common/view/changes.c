// Lists of changes: made from two states, and applied to one.
//
// A change starts with a head, `code + 16 * argument`, which keeps the common ones to a byte:
//     advance  0 + 16 * ticks
//     effect   1 + 16 * kind,  source, target
//     removal  2 + 16 * table, slot
//     row      3 + table + 16 * mask, slot, a delta for each bit of the mask
#include <assert.h>

#include "common/base/number.h"
#include "common/view/rows.h"

enum {
    CODES = 16,
    ROW_WIDTH_MAX = 27, // So that a head fits an int32_t.
    // Most ticks change few rows, so unchanged ones are skipped this many at a time.
    ROWS_PER_BLOCK = 16,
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

static void add_row(Words *changes, const TableShape *shape, int32_t table, int32_t slot,
                    const int32_t *before, const int32_t *after) {
    ARRAY_RESERVE(changes, (size_t)shape->width + 2);
    int32_t *words = changes->items + changes->count;
    int32_t length = 2;
    int32_t mask = 0;
    for (int32_t cell = !shape->fixed, bit = 1; cell < shape->width; cell++, bit *= 2) {
        int32_t delta = after[cell] - before[cell];
        words[length] = delta;
        length += delta != 0;
        mask |= delta != 0 ? bit : 0;
    }
    words[0] = CHANGE_ROW + table + CODES * mask;
    words[1] = slot;
    changes->count += (size_t)length;
}

static void diff_row(Words *changes, const TableShape *shape, int32_t table, int32_t slot,
                     int32_t tick, int32_t *known, const int32_t *current) {
    if (memcmp(known, current, cells_size(shape->width)) == 0) {
        return;
    }
    if (shape->fixed || (known[0] && current[0])) {
        add_row(changes, shape, table, slot, known, current);
    } else if (current[0]) {
        int32_t blank[ROW_WIDTH_MAX];
        blank_row(shape, tick, blank);
        add_row(changes, shape, table, slot, blank, current);
    } else {
        ARRAY_PUSH(changes, CHANGE_REMOVAL + CODES * table);
        ARRAY_PUSH(changes, slot);
    }
    memcpy(known, current, cells_size(shape->width));
}

static void diff_table(Words *changes, const TableShape *shape, int32_t table, int32_t tick,
                       Table known, Table current) {
    int32_t width = shape->width;
    for (int32_t first = 0; first < current.count; first += ROWS_PER_BLOCK) {
        int32_t end = min32(first + ROWS_PER_BLOCK, current.count);
        if (memcmp(known.cells + first * width, current.cells + first * width,
                   cells_size((end - first) * width)) == 0) {
            continue;
        }
        for (int32_t slot = first; slot < end; slot++) {
            diff_row(changes, shape, table, slot, tick, known.cells + slot * width,
                     current.cells + slot * width);
        }
    }
    for (int32_t slot = current.count; slot < known.count; slot++) {
        diff_row(changes, shape, table, slot, tick, known.cells + slot * width, EMPTY_ROW);
    }
}

void tables_diff(Tables known, Tables current, int32_t tick, Words *changes) {
    for (int32_t table = 0; table < current.count; table++) {
        const TableShape *shape = &current.shapes[table];
        Table rows = rows_of(current, table);
        if (!shape->fixed) {
            table_extend(growable(known, table), shape->width, rows.count);
        }
        diff_table(changes, shape, table, tick, rows_of(known, table), rows);
    }
}

void tables_describe(Tables current, int32_t tick, Words *changes) {
    for (int32_t table = 0; table < current.count; table++) {
        const TableShape *shape = &current.shapes[table];
        Table rows = rows_of(current, table);
        int32_t blank[ROW_WIDTH_MAX];
        blank_row(shape, tick, blank);
        ARRAY_RESERVE(changes, (size_t)(rows.count * (shape->width + 2)));
        for (int32_t slot = 0; slot < rows.count; slot++) {
            const int32_t *row = rows.cells + slot * shape->width;
            if (shape->fixed ? memcmp(row, blank, cells_size(shape->width)) != 0 : row[0]) {
                add_row(changes, shape, table, slot, blank, row);
            }
        }
    }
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
