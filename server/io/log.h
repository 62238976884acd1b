// The server's log: a line an event, on standard error.
#pragma once

#include "server/core/services.h"

typedef struct {
    LogLevel level; // The lowest that is written.
} Log;

void log_write(Log *log, const LogEvent *event);
