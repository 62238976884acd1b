// The addresses that the operator keeps out.
#pragma once

#include "server/core/origins.h"

// All zeros is empty. Call bans_sort after adding to it.
typedef ARRAY(OriginName) Bans;

void bans_sort(Bans *bans);
bool bans_hold(const Bans *bans, const OriginName *origin);
