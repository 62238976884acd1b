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
VirtualWorld *stage_open(void);
// Stops the server in good order, and starts it with `world->settings`.
void stage_restart(VirtualWorld *world);
// Long enough for a request, its answer and a regular write.
void stage_settle(VirtualWorld *world);

// A new client that has said hello.
VirtualClient *stage_connect(VirtualWorld *world, const char *password);
// Each has had its answer, whatever that was.
VirtualClient *stage_enter(VirtualClient *client, JoinIntent intent, const char *room);
VirtualClient *stage_join(VirtualWorld *world, JoinIntent intent, const char *room);
Refusal stage_command(VirtualClient *client, Command command);
void stage_request(VirtualClient *client, Request request);
// Makes the request so many times within one millisecond, behind its viewer's back.
void stage_flood(VirtualClient *client, Request request, int32_t count);
void stage_leave(VirtualClient *client);

// Seats bots in a room, and returns the first once they are a second into that wave.
VirtualClient *stage_battle(VirtualWorld *world, const char *room, int32_t players, int32_t wave);

// The server's side of the client's match.
const World *stage_world(const VirtualClient *client);
VirtualFiles *stage_files(const VirtualClient *client);
// Plays to victory with all the players there, who then leave. Returns the verdict on the replay.
Verdict stage_finish(VirtualClient *client);

#define assert_in_room(client) stage_assert_in_room(client, __LINE__)
#define assert_closed(client, reason) stage_assert_closed(client, reason, __LINE__)
void stage_assert_in_room(const VirtualClient *client, int line);
void stage_assert_closed(const VirtualClient *client, CloseReason reason, int line);
void assert_logged(VirtualWorld *world, const char *text);
