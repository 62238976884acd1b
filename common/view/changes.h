// The list of changes that turns one state of tables into another. Snapshots and checkpoints are
// both such lists.
#pragma once

#include "common/view/table.h"

typedef enum {
    EFFECT_ATTACK,        // An ally's, on an enemy.
    EFFECT_CRITICAL,      // Likewise.
    EFFECT_MINION_STRIKE, // A minion's, on an enemy.
    EFFECT_COUNT,
} EffectKind;

// Only for show. It comes before the other changes of its tick, so its target is still there; a
// reader checks the slots all the same.
typedef struct {
    EffectKind kind;
    int32_t source;
    int32_t target;
} Effect;

typedef enum {
    CHANGE_ADVANCE, // The changes that follow belong to a later tick.
    CHANGE_EFFECT,
    CHANGE_REMOVAL,
    CHANGE_ROW, // Adds the row if it is absent.
} ChangeKind;

typedef struct {
    ChangeKind kind;
    int32_t ticks;
    Effect effect;
    int32_t table;
    int32_t slot;
    uint32_t mask;         // Which cells change, not counting `present`.
    const int32_t *deltas; // What is added to each of them.
} Change;

int32_t change_advance_word(int32_t ticks);
void changes_add_advance(Words *changes, int32_t ticks);
void changes_add_effect(Words *changes, Effect effect);
// Takes the next change off the front of `changes`; fails if none is there whole.
bool changes_next(WordSpan *changes, Change *change);

typedef struct {
    int32_t table;
    int32_t slot;
} RowPlace;

// Appends what has turned the row `before` into the one that is in its place now, if anything has.
void tables_diff_row(Tables tables, RowPlace place, const int32_t *before, int32_t tick,
                     Words *changes);
// Appends what turns an empty state into `current`.
void tables_describe(Tables current, int32_t tick, Words *changes);
// Applies a removal or a row. Fails, changing nothing, if a slot or a value is out of range.
bool tables_apply(Tables tables, const Content *content, int32_t tick, const Change *change);
