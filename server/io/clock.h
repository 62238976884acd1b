// The clock that the core is given. libuv's own is cached, and may be coarse.
#pragma once

#include <uv.h>

enum {
    NS_PER_US = 1000,
    NS_PER_MS = 1000 * NS_PER_US,
};

static inline uint64_t clock_now_ms(void) {
    return uv_hrtime() / NS_PER_MS;
}
