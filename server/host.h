// The server, embedded: solo play is the ordinary server on a thread, on a free loopback port.
#pragma once

#include "common/files/pack.h"
#include "common/net/address.h"
#include "common/replay/replay.h"

typedef struct Host Host;

// Recovers the matches in `state_folder` and starts to serve, or fails if another server has that
// folder. Finished matches go to its `replays` folder.
Host *host_start(const char *state_folder, PackPaths pack, Errors *errors);
Address host_address(const Host *host);
// Saves every match and waits for the thread. Takes NULL too.
void host_stop(Host *host);

// Saves a replay's moment in `state_folder` as a paused match, which the next host_start there
// recovers. Returning with `join` takes the first player's seat; bots take the other players'.
bool host_adopt(const char *state_folder, const Replay *replay, int32_t tick, const Join *join,
                Errors *errors);
