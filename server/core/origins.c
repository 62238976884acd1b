// Remote addresses, in a search tree.
#include "server/core/origins.h"

#include <search.h>

static const Rate RATES[DEED_COUNT] = {
    [DEED_GUESS] = {.per_minute = 6, .burst = 10},
    [DEED_CONNECT] = {.per_minute = 120, .burst = 200},
    [DEED_OPEN_ROOM] = {.per_minute = 4, .burst = 20},
    [DEED_FETCH_PART] = {.per_minute = 960, .burst = 1000},
};

bool origin_may(const Origin *origin, Deed deed, uint64_t now_ms) {
    return allowance_has(&origin->allowances[deed], RATES[deed], now_ms);
}

bool origin_do(Origin *origin, Deed deed, uint64_t now_ms) {
    return allowance_spend(&origin->allowances[deed], RATES[deed], now_ms);
}

static bool is_idle(const Origin *origin, uint64_t now_ms) {
    bool idle = origin->connections == 0 && origin->rooms == 0;
    for (Deed deed = 0; idle && deed < DEED_COUNT; deed++) {
        idle = allowance_is_whole(&origin->allowances[deed], now_ms);
    }
    return idle;
}

int origin_names_compare(const void *a, const void *b) {
    return strcmp(((const OriginName *)a)->text, ((const OriginName *)b)->text);
}

Origin *origins_get(Origins *origins, const OriginName *name) {
    OriginName **found = tfind(name, &origins->tree, origin_names_compare);
    if (found) {
        return CONTAINER_OF(*found, Origin, name);
    }
    Origin *origin = NEW(Origin);
    origin->name = *name;
    tsearch(&origin->name, &origins->tree, origin_names_compare);
    ARRAY_PUSH(&origins->all, origin);
    return origin;
}

static void forget(Origins *origins, size_t index) {
    Origin *origin = origins->all.items[index];
    origins->all.items[index] = origins->all.items[--origins->all.count];
    tdelete(&origin->name, &origins->tree, origin_names_compare);
    free(origin);
}

void origins_forget_idle(Origins *origins, uint64_t now_ms) {
    for (size_t i = origins->all.count; i-- > 0;) {
        if (is_idle(origins->all.items[i], now_ms)) {
            forget(origins, i);
        }
    }
}

void origins_deinit(Origins *origins) {
    for (size_t i = origins->all.count; i-- > 0;) {
        forget(origins, i);
    }
    ARRAY_FREE(&origins->all);
}
