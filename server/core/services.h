// All that the core needs of the outside: a disk, a log and chance. server/io gives it real ones,
// and the fault simulation, virtual ones. None of them calls back into the core while it is called.
#pragma once

#include "server/core/store.h"

typedef enum {
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
} LogLevel;

// Every member but the name may be NULL, and may be a stranger's text. None is ever a secret.
typedef struct {
    LogLevel level;
    const char *name;
    const char *room;
    const char *player;
    const char *address;
    const char *detail;
} LogEvent;

typedef struct Services Services;

struct Services {
    Store *store;
    void (*log)(Services *services, const LogEvent *event);
    // Fit for secrets.
    uint64_t (*draw)(Services *services);
    uint64_t (*seconds_since_1970)(Services *services);
};

// An event for each error.
void services_log_errors(Services *services, LogEvent event, const Errors *errors);
