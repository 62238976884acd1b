// Bans and visits.
#include "server/core/bans.h"

#include "common/base/text.h"

static int compare_origins(const void *a, const void *b) {
    return strcmp(((const OriginName *)a)->text, ((const OriginName *)b)->text);
}

void bans_sort(Bans *bans) {
    if (bans->count > 0) {
        qsort(bans->items, bans->count, sizeof *bans->items, compare_origins);
    }
}

bool bans_hold(const Bans *bans, const OriginName *origin) {
    return bans->count > 0 &&
           bsearch(origin, bans->items, bans->count, sizeof *bans->items, compare_origins);
}

void visits_add(Visits *visits, const Name *player, const char *room, const OriginName *origin) {
    Visit visit = {name_text(player), .origin = *origin};
    TEXT_COPY(visit.room, room);
    if (visits->kept.count < VISITS_MAX) {
        ARRAY_PUSH(&visits->kept, visit);
    } else {
        visits->kept.items[visits->total % VISITS_MAX] = visit;
    }
    visits->total++;
}
