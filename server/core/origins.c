// Remote addresses, in a search tree.
#include "server/core/origins.h"

#include <search.h>

static int compare_names(const void *a, const void *b) {
    return strcmp(((const OriginName *)a)->text, ((const OriginName *)b)->text);
}

Origin *origins_get(Origins *origins, const OriginName *name) {
    OriginName **found = tfind(name, &origins->tree, compare_names);
    if (found) {
        return CONTAINER_OF(*found, Origin, name);
    }
    Origin *origin = NEW(Origin);
    origin->name = *name;
    tsearch(&origin->name, &origins->tree, compare_names);
    ARRAY_PUSH(&origins->all, origin);
    return origin;
}

static void forget(Origins *origins, size_t index) {
    Origin *origin = origins->all.items[index];
    origins->all.items[index] = origins->all.items[--origins->all.count];
    tdelete(&origin->name, &origins->tree, compare_names);
    free(origin);
}

void origins_forget_idle(Origins *origins, uint64_t now_ms) {
    for (size_t i = origins->all.count; i-- > 0;) {
        const Origin *origin = origins->all.items[i];
        if (origin->connections == 0 && origin->rooms == 0 &&
            allowance_is_whole(&origin->guesses, now_ms)) {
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
