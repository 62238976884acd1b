// The addresses that the operator keeps out, and where recent players came from, so that a player
// can be banned after leaving.
#pragma once

#include "common/view/facts.h"
#include "common/wire/request.h"
#include "server/core/origins.h"

enum {
    VISITS_MAX = 2048
};

// All zeros is empty. Call bans_sort after adding to it.
typedef ARRAY(OriginName) Bans;

void bans_sort(Bans *bans);
bool bans_hold(const Bans *bans, const OriginName *origin);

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
