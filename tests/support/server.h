// A real server on loopback, and real viewers of it.
#pragma once

#include "common/files/files.h"
#include "common/net/session.h"
#include "tests/support/program.h"

#define QUICK_PACK "tests/packs/quick"
#define FAST_AND_QUICK WORDS("--pack", QUICK_PACK, "--max-speed", "100")

typedef struct {
    Program program;
    const char *state;
    Address address;
    AddressText connect; // For --connect.
} TestServer;

// Serves from the scratch folder "state", and returns once it listens. Later options win, so
// `options` may name another --state or a loopback --listen.
TestServer test_server_start(const char *const *options);
// On the same port and state folder, after it has stopped.
void test_server_restart(TestServer *server, const char *const *options);
// Stops it with SIGTERM, and fails the test unless it exits cleanly.
void test_server_stop(TestServer *server);

// The paths in a folder of its state, such as "replays".
Paths test_server_files(const TestServer *server, const char *folder);
// Fails the test unless it has that many replays, all whole, and they verify.
void test_server_verify(const TestServer *server, size_t replays);

// A bare socket.
int test_server_connect(const TestServer *server);

typedef struct {
    Session session;
    Refusal refusal;                 // Of the last command answered.
    int32_t messages[MESSAGE_COUNT]; // How many of each kind its listener was told of.
    Message last[MESSAGE_COUNT];     // Without anything that they borrowed.
} TestClient;

// All clients share one loop, which this runs.
#define LOOP_UNTIL(condition) WAIT_UNTIL((test_clients_run(), (condition)))
void test_clients_run(void);

void test_client_open(TestClient *client, const SessionOptions *options);
// Opens it, and returns once it is in the room.
void test_client_join(TestClient *client, const TestServer *server, JoinIntent intent,
                      const char *room, const char *name);
// Returns the answer.
Refusal test_client_command(TestClient *client, Command command);
void test_client_request(TestClient *client, const Request *request);
void test_client_close(TestClient *client);

static inline const View *test_client_view(const TestClient *client) {
    return &client->session.viewer.view;
}
