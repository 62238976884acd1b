// Log lines.
#include "server/io/log.h"

#include <time.h>

#include "common/base/text.h"

static const char *const LEVEL_NAMES[] = {"info", "warning", "error"};

static void add_field(Buffer *line, const char *name, const char *value) {
    if (!value) {
        return;
    }
    char *escaped = text_escape(value);
    buffer_printf(line, " %s=\"", name);
    for (const char *letter = escaped; *letter; letter++) {
        buffer_printf(line, "%s%c", *letter == '"' ? "\\" : "", *letter);
    }
    buffer_printf(line, "\"");
    free(escaped);
}

void log_write(Log *log, const LogEvent *event) {
    if (event->level < log->level) {
        return;
    }
    struct tm now;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &now));
    Buffer line = {0};
    buffer_printf(&line, "%s %s %s", stamp, LEVEL_NAMES[event->level], event->name);
    add_field(&line, "room", event->room);
    add_field(&line, "player", event->player);
    add_field(&line, "address", event->address);
    add_field(&line, "detail", event->detail);
    fprintf(stderr, "%s\n", buffer_text(&line));
    ARRAY_FREE(&line);
}
