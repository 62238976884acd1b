// What each remote address has open, and has lately done.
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

// For sorting and searching.
int origin_names_compare(const void *a, const void *b);

// What one address may do only so often, however many connections it uses.
typedef enum {
    DEED_GUESS, // Of a password or an invite code, wrongly.
    DEED_CONNECT,
    DEED_OPEN_ROOM, // Or wake one.
    DEED_FETCH_PART,
    DEED_COUNT,
} Deed;

typedef struct {
    OriginName name;
    int32_t connections;
    int32_t rooms;
    Allowance allowances[DEED_COUNT];
} Origin;

// All zeros is empty.
typedef struct {
    void *tree; // For tsearch.
    ARRAY(Origin *) all;
} Origins;

// It lasts until it has no connection and no room.
Origin *origins_get(Origins *origins, const OriginName *name);
bool origin_may(const Origin *origin, Deed deed, uint64_t now_ms);
// Fails, counting nothing, if it may not.
bool origin_do(Origin *origin, Deed deed, uint64_t now_ms);
void origins_forget_idle(Origins *origins, uint64_t now_ms);
void origins_deinit(Origins *origins);
