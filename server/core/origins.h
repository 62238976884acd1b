// What each remote address has open, and how often it has guessed wrong.
#pragma once

#include "common/base/array.h"
#include "server/core/allowance.h"

enum {
    ORIGIN_BYTES = 48
};

// An IPv4 address or an IPv6 /64, since one subscriber has all of that.
typedef struct {
    char text[ORIGIN_BYTES];
    bool is_loopback;
} OriginName;

typedef struct {
    OriginName name;
    int32_t connections;
    int32_t rooms;
    Allowance guesses;
} Origin;

// All zeros is empty.
typedef struct {
    void *tree; // For tsearch.
    ARRAY(Origin *) all;
} Origins;

// It lasts until it has no connection and no room.
Origin *origins_get(Origins *origins, const OriginName *name);
void origins_forget_idle(Origins *origins, uint64_t now_ms);
void origins_deinit(Origins *origins);
