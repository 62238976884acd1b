// The scenes' archive, in the user's state folder.
#pragma once

#include "client/model/archive.h"

Archive *home_archive_create(void);
// Marks the readings that have finished as done. Never blocks.
void home_archive_poll(Archive *archive);
// Every reading must have been released. Waits for one that is still at work.
void home_archive_destroy(Archive *archive);

// On this thread. After a failure there is nothing to close.
bool replay_file_open(Replay *replay, const char *path, Errors *errors);
