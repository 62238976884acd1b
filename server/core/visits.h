// Where recent players came from, so that a player can be banned after leaving.
#pragma once

#include "common/view/facts.h"
#include "common/wire/request.h"
#include "server/core/origins.h"

enum {
    VISITS_MAX = 2048
};

typedef struct {
    NameText player;
    char room[ROOM_BYTES];
    OriginName origin;
} Visit;

// The last VISITS_MAX, in no order. All zeros is empty.
typedef struct {
    ARRAY(Visit) kept;
    size_t total;
} Visits;

void visits_add(Visits *visits, const Name *player, const char *room, const OriginName *origin);
