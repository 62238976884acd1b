// Winning back the space of unfinished matches that nobody comes back to. This is slow, and is for
// a thread beside the loop.
#pragma once

#include "server/io/disk.h"

// Each leaves alone a journal that is open, or has been written to within so many hours, and
// returns whether it did anything.

// Drops the records between the header and the last checkpoint. The match can be continued as
// before, and its replay will begin there.
bool abandoned_trim(Disk *disk, const MatchId *id, int32_t idle_hours, Errors *errors);
// With its keys. The caller tells the lobby.
bool abandoned_delete(Disk *disk, const MatchId *id, int32_t idle_hours, Errors *errors);
