// Kicking and banning. A name that could mean two people is refused, since anyone can take any.
#pragma once

#include "server/io/admin/verbs.h"

void moderation_kick(Asking *asking);
void moderation_ban(Asking *asking);
void moderation_unban(Asking *asking);

// Closes the connections that the lobby's bans now keep out, and returns how many.
int32_t moderation_enforce_bans(Lobby *lobby);
