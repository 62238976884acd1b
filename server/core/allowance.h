// A rate limit that allows a burst.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int32_t per_minute;
    int32_t burst;
} Rate;

// All zeros has its whole burst to spend.
typedef struct {
    uint64_t repaid_us; // When all that has been spent will have been earned back.
} Allowance;

bool allowance_has(const Allowance *allowance, Rate rate, uint64_t now_ms);
// Fails, spending nothing, if there is nothing left.
bool allowance_spend(Allowance *allowance, Rate rate, uint64_t now_ms);
bool allowance_is_whole(const Allowance *allowance, uint64_t now_ms);
