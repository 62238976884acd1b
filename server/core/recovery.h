// Rooms made again from their journals: after a restart, and when a sleeping one is wanted.
#pragma once

#include "server/core/room.h"

enum {
    // A journal that has brought the server down this often while being recovered is set aside.
    RECOVERIES_MAX = 3
};

// Every room comes back paused, from the last whole record before any damage. One that cannot is
// set aside and logged, and stops no other. Fails only if the store cannot be listed.
bool recovery_restore_all(Lobby *lobby, Errors *errors);

// After a failure the room is gone, unless it is the disk that failed.
bool recovery_wake(Room *room);
