// The table of waves.
#pragma once

#include "common/base/array.h"
#include "common/base/number.h"
#include "common/content/measures.h"

enum {
    WAVES_MAX = 9999, // In a table, and in an endless match.
    WAVE_ENEMIES_MAX = 100000,
    WAVE_DELAY_MS_MAX = 600000,
    WAVE_HEALTH_PERCENT_MAX = 100000,
    // A table without a header has a column for this many of the first enemy kinds.
    WAVE_DEFAULT_COLUMNS = 5,
};

typedef struct {
    int32_t total; // 0 to WAVE_ENEMIES_MAX.
    int32_t delay_ms;
    int32_t health_percent; // The optional `health` column, from 1; 100 without it.
    int32_t bosses;         // The optional `bosses` column: how many of the last are bosses.
} Wave;

typedef struct {
    ARRAY(int32_t) columns; // Enemy kinds, in the order that they spawn.
    ARRAY(Wave) rows;       // At least one.
    ARRAY(int32_t) counts;  // A row after another.
} Waves;

// How many of each column's kind the row spawns.
static inline const int32_t *waves_counts(const Waves *waves, int32_t row) {
    return waves->counts.items + (size_t)row * waves->columns.count;
}

// How many of those are bosses.
static inline int32_t waves_bosses(const Waves *waves, int32_t row, size_t column) {
    const int32_t *counts = waves_counts(waves, row);
    int32_t bosses = waves->rows.items[row].bosses;
    for (size_t later = column + 1; later < waves->columns.count; later++) {
        bosses -= counts[later];
    }
    return clamp32(bosses, 0, counts[column]);
}

// The row for wave `number`, counted from 1. Past the table, its last `cycle` rows repeat.
static inline int32_t waves_row(const Waves *waves, int32_t number, int32_t cycle) {
    int32_t count = (int32_t)waves->rows.count;
    int32_t repeated = cycle < count ? cycle : count;
    return number <= count ? number - 1 : count - repeated + (number - count - 1) % repeated;
}
