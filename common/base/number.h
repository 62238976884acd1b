// Integer arithmetic that cannot overflow, and decimals as people write them.
#pragma once

#include "common/base/bytes.h"

enum {
    PERCENT = 100
};

static inline int32_t min32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp32(int64_t value, int32_t least, int32_t most) {
    return value < least ? least : value > most ? most : (int32_t)value;
}

// Sums and shares of amounts (gold, health, damage) stop at zero and at INT32_MAX.
static inline int32_t amount_add(int32_t amount, int32_t extra) {
    return clamp32((int64_t)amount + extra, 0, INT32_MAX);
}

static inline int32_t amount_percent(int32_t amount, int32_t percent) {
    return clamp32((int64_t)amount * percent / PERCENT, 0, INT32_MAX);
}

// Rounded down. `value` is below 2^62.
int32_t number_square_root(int64_t value);

// Reads the whole of `text` as a count of 10^-decimals: "1.5" with two decimals is 150. Fails on
// anything else, such as "12x" or a finer fraction. A value past 10^15 is cut to that.
bool number_parse(const char *text, int decimals, int64_t *value);

// The same, where a percent sign may follow: "70", "70%" or "70 %".
bool number_parse_percent(const char *text, int decimals, int64_t *value);

typedef struct {
    char text[24];
} NumberText;

// The shortest text that number_parse reads back as `value`.
NumberText number_format(int64_t value, int decimals);
