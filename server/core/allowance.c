// Rate limits, as the time by which a debt is repaid.
#include "server/core/allowance.h"

enum {
    US_PER_MS = 1000,
    US_PER_MINUTE = 60 * 1000 * US_PER_MS,
};

static uint64_t price_us(Rate rate) {
    return US_PER_MINUTE / (uint64_t)rate.per_minute;
}

bool allowance_has(const Allowance *allowance, Rate rate, uint64_t now_ms) {
    return allowance->repaid_us <= now_ms * US_PER_MS + price_us(rate) * (uint64_t)(rate.burst - 1);
}

bool allowance_spend(Allowance *allowance, Rate rate, uint64_t now_ms) {
    if (!allowance_has(allowance, rate, now_ms)) {
        return false;
    }
    if (allowance_is_whole(allowance, now_ms)) {
        allowance->repaid_us = now_ms * US_PER_MS;
    }
    allowance->repaid_us += price_us(rate);
    return true;
}

bool allowance_is_whole(const Allowance *allowance, uint64_t now_ms) {
    return allowance->repaid_us <= now_ms * US_PER_MS;
}
