// Bans, as a sorted array.
#include "server/core/bans.h"

void bans_sort(Bans *bans) {
    if (bans->count > 0) {
        qsort(bans->items, bans->count, sizeof *bans->items, origin_names_compare);
    }
}

bool bans_hold(const Bans *bans, const OriginName *origin) {
    return bans->count > 0 &&
           bsearch(origin, bans->items, bans->count, sizeof *bans->items, origin_names_compare);
}
