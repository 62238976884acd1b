// A dedicated server: a Server, and all that its operator needs around it.
#pragma once

#include "server/io/admin/socket.h"
#include "server/io/config.h"
#include "server/io/http.h"
#include "server/io/quota.h"

enum {
    STOP_SIGNAL_COUNT = 3
};

typedef struct {
    Arguments flags;
    Config config; // As it is in force.
    Server *server;
    AdminSocket admin;
    Http metrics;
    Quota quota;
    uv_signal_t signals[STOP_SIGNAL_COUNT];
    uv_timer_t upkeep;
    uint64_t started_ms;
    bool stopping;
} Dedicated;

// `flags` have passed config_check_flags, and outlive it. NULL after a failure.
Dedicated *dedicated_create(Arguments flags, Errors *errors);
// Returns once it has stopped and all is on disk, having freed it.
void dedicated_run(Dedicated *dedicated);
// Takes all of the settings, the pack and the bans, or none. Lists in `fixed` the keys that have
// changed and need a restart.
bool dedicated_reload(Dedicated *dedicated, Buffer *fixed, Errors *errors);
// At the loop's next turn.
void dedicated_stop(Dedicated *dedicated);
