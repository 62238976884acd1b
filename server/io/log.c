// Log lines.
#include "server/io/log.h"

#include <poll.h>
#include <time.h>
#include <unistd.h>

#include "common/base/number.h"
#include "common/base/text.h"
#include "server/io/clock.h"
#include "server/io/json.h"

const char *const LOG_LEVEL_NAMES[] = {"info", "warning", "error", NULL};
const char *const LOG_FORMAT_NAMES[] = {"text", "json", NULL};

// Every value in it is safe to show.
static json_t *describe(const LogEvent *event) {
    struct tm now;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    const char *const fields[][2] = {
        {"time", stamp},           {"level", LOG_LEVEL_NAMES[event->level]},
        {"event", event->name},    {"room", event->room},
        {"player", event->player}, {"address", event->address},
        {"detail", event->detail},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (fields[i][1]) {
            char *escaped = text_escape(fields[i][1]);
            char cut[LOG_FIELD_BYTES_MAX + 1];
            TEXT_COPY(cut, escaped);
            json_object_set_new(object, fields[i][0], json_string(cut));
            free(escaped);
        }
    }
    return object;
}

// The time, the level and the event stand bare; the rest are quoted as in JSON.
static void append_text(Buffer *line, json_t *object) {
    const char *name;
    json_t *value;
    int count = 0;
    json_object_foreach(object, name, value) {
        if (count++ < 3) {
            buffer_printf(line, "%s%s", count > 1 ? " " : "", json_string_value(value));
        } else {
            buffer_printf(line, " %s=", name);
            buffer_append_json(line, json_incref(value));
        }
    }
    json_decref(object);
}

static bool try_write(const Log *log, const LogEvent *event) {
    // Making the descriptor non-blocking would do the same to every process that shares it.
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) != 1) {
        return false;
    }
    Buffer line = {0};
    (log->settings.format == LOG_JSON ? buffer_append_json : append_text)(&line, describe(event));
    ARRAY_PUSH(&line, '\n');
    bool written = write(STDERR_FILENO, line.items, line.count) == (ssize_t)line.count;
    ARRAY_FREE(&line);
    return written;
}

void log_write(Log *log, const LogEvent *event) {
    if (event->level < log->settings.level) {
        return;
    }
    int32_t per_second = log->settings.lines_per_second;
    Rate rate = {60 * per_second, LOG_BURST_SECONDS * per_second};
    bool allowed =
        per_second == 0 || allowance_spend(&log->allowances[event->level], rate, clock_now_ms());
    log->dropped += !allowed || !try_write(log, event);
}

void log_report_dropped(Log *log) {
    NumberText count = number_format((int64_t)(log->dropped - log->dropped_reported), 0);
    if (log->dropped > log->dropped_reported &&
        try_write(log, &(LogEvent){LOG_WARNING, "lines_dropped", .detail = count.text})) {
        log->dropped_reported = log->dropped;
    }
}
