// The scenes' connection, on a libuv loop of its own, with the embedded server for playing alone.
#pragma once

#include "client/model/connection.h"
#include "common/files/pack.h"

enum {
    // Each window that plays alone takes the first of these state folders that is free.
    SOLO_FOLDERS_MAX = 8
};

// `pack` is what solo matches are played with; its strings must outlive the connection.
Connection *uplink_create(PackPaths pack);
// Offers one more pack's maps in the solo lobby, besides those in the user's folder. Borrows it.
void uplink_offer_pack(Connection *connection, const char *folder);
// Takes what has come, sends what is waiting, and advances the live match. Never blocks.
void uplink_poll(Connection *connection);
void uplink_destroy(Connection *connection);

// The state folder with that number, from 1. Released with free().
char *uplink_solo_folder(int32_t number);
