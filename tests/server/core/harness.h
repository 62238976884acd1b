// What the tests of the core share: a virtual world, and steps in it that wait for their answer.
#pragma once

#include "common/replay/rerun.h"
#include "tests/support/suite.h"
#include "tests/support/virtual_world.h"

#define ROOM "cove"
#define SECONDS(count) ((uint64_t)(count)*MS_PER_SECOND)

#define RUN_UNTIL(world, condition)                                 \
    for (int steps = 0; !(condition); steps++) {                    \
        cr_assert(steps < 40000, "never happened: %s", #condition); \
        virtual_run(world, VIRTUAL_STEP_MS);                        \
    }

// The test's one world, with its server running. Change settings in `lobby.settings`.
VirtualWorld *harness_open(void);
// Stops the server in good order, and starts it with `world->settings`.
void harness_restart(VirtualWorld *world);
// Long enough for a request, its answer and a regular write.
void harness_settle(VirtualWorld *world);

// A new client that has said hello.
VirtualClient *harness_connect(VirtualWorld *world, const char *password);
// Each has had its answer, whatever that was.
VirtualClient *harness_enter(VirtualClient *client, JoinIntent intent, const char *room);
VirtualClient *harness_join(VirtualWorld *world, JoinIntent intent, const char *room);
Refusal harness_command(VirtualClient *client, Command command);
void harness_request(VirtualClient *client, Request request);
// Makes the request so many times within one millisecond, behind its viewer's back.
void harness_flood(VirtualClient *client, Request request, int32_t count);
void harness_leave(VirtualClient *client);
// Until it has been welcomed once more.
void harness_await_return(VirtualClient *client);

// Begins a match alone in a new room. Its clock runs, and no wave comes until the player is ready.
VirtualClient *harness_start(VirtualWorld *world, const char *room);
// Seats bots in a room, and returns the first once they are a second into that wave.
VirtualClient *harness_battle(VirtualWorld *world, const char *room, int32_t players, int32_t wave);

// The server's side of the client's match.
const World *harness_world(const VirtualClient *client);
VirtualFiles *harness_files(const VirtualClient *client);
// Plays to victory with all the players there, who then leave. Returns the verdict on the replay.
Verdict harness_finish(VirtualClient *client);

#define assert_in_room(client) harness_assert_in_room(client, __LINE__)
#define assert_closed(client, reason) harness_assert_closed(client, reason, __LINE__)
void harness_assert_in_room(const VirtualClient *client, int line);
void harness_assert_closed(const VirtualClient *client, CloseReason reason, int line);
void assert_logged(VirtualWorld *world, const char *text);
