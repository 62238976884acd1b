// What an operator does to a test's server, and guests who come from any loopback address.
#pragma once

#include "tests/support/server.h"

// Runs `admin` on the scratch folder "state", and fails the test unless it exits with `status`.
#define ADMIN(status, ...)                                                                    \
    program_run(status, WORDS("breakwater-server", "admin", "--state", scratch_path("state"), \
                              __VA_ARGS__))

// It lasts until the test ends.
json_t *operator_status(void);
// A call without a process, for tests that make many. Returns whether it was answered.
bool operator_call(const char *request);
// A bare connection to the operator's socket.
int operator_dial(void);

const char *text_at(const json_t *object, const char *key);
int64_t number_at(const json_t *object, const char *key);

// A bare socket from the address `from`, which has asked for that room.
int guest_knock(const TestServer *server, const char *from, const char *room, const char *name);
// Reads until it is welcomed, and then returns "welcome"; or until it is closed, and returns why.
const char *guest_fate(int guest);
// Fails the test unless it is welcomed.
int guest_join(const TestServer *server, const char *from, const char *room, const char *name);
// Knocks, and hangs up once it knows.
const char *guest_try(const TestServer *server, const char *from, const char *room);

#define ASSERT_LOGGED(server, text) WAIT_UNTIL(strstr(program_err(&(server)->program), text))
