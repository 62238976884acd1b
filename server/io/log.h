// The server's log: a line an event, on standard error. It never waits: a line that is over the
// rate, or that a stalled reader has no room for, is dropped and counted.
#pragma once

#include "server/core/allowance.h"
#include "server/core/services.h"

enum {
    LOG_BURST_SECONDS = 10,
    // A longer field is cut, so that a whole line fits one write to a pipe.
    LOG_FIELD_BYTES_MAX = 480,
};

typedef enum {
    LOG_TEXT,
    LOG_JSON,
} LogFormat;

extern const char *const LOG_LEVEL_NAMES[];
extern const char *const LOG_FORMAT_NAMES[];

typedef struct {
    LogLevel level; // The lowest that is written.
    LogFormat format;
    int32_t lines_per_second; // At each level, so that no flood hides an error; 0 for no limit.
} LogSettings;

// All zeros is ready.
typedef struct {
    LogSettings settings; // May be changed at any time.
    Allowance allowances[LOG_ERROR + 1];
    uint64_t dropped;
    uint64_t dropped_reported;
} Log;

void log_write(Log *log, const LogEvent *event);
// Writes how many lines were dropped since it last did, if any were.
void log_report_dropped(Log *log);
