// Recent visits, in a ring.
#include "server/core/visits.h"

#include "common/base/text.h"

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
