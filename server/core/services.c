// Errors as log events.
#include "server/core/services.h"

#include "common/base/text.h"

void services_log_errors(Services *services, LogEvent event, const Errors *errors) {
    ARRAY_EACH (error, &errors->kept) {
        char *detail = error->line > 0
                           ? text_format("%s:%d: %s", error->file, error->line, error->message)
                           : text_format("%s: %s", error->file, error->message);
        event.detail = detail;
        services->log(services, &event);
        free(detail);
    }
}
