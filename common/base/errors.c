// The list of what is wrong with an input.
#include "common/base/errors.h"

#include "common/base/text.h"

bool errors_add(Errors *errors, Place place, const char *format, ...) {
    if (++errors->count > ERRORS_KEPT_MAX) {
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    char *message = text_format_list(format, arguments);
    va_end(arguments);
    ARRAY_PUSH(&errors->kept, (Error){text_escape(place.file), place.line, text_escape(message)});
    free(message);
    return false;
}

void errors_move(Errors *errors, Errors *from) {
    ARRAY_EACH (error, &from->kept) {
        errors_add(errors, (Place){error->file, error->line}, "%s", error->message);
    }
    errors->count += from->count - from->kept.count;
    errors_deinit(from);
}

static void write_error(const Error *error, const char *file, Buffer *out) {
    if (error->line > 0) {
        buffer_printf(out, "%s:%d: %s", file, error->line, error->message);
    } else {
        buffer_printf(out, "%s: %s", file, error->message);
    }
}

ErrorText error_brief(const Error *error) {
    const char *slash = strrchr(error->file, '/');
    Buffer whole = {0};
    write_error(error, slash ? slash + 1 : error->file, &whole);
    ErrorText brief;
    TEXT_COPY(brief.text, buffer_text(&whole));
    ARRAY_FREE(&whole);
    return brief;
}

void errors_write(const Errors *errors, Buffer *out) {
    ARRAY_EACH (error, &errors->kept) {
        write_error(error, error->file, out);
        ARRAY_PUSH(out, '\n');
    }
    if (errors->count > errors->kept.count) {
        buffer_printf(out, "and %zu more errors\n", errors->count - errors->kept.count);
    }
}

void errors_print(const Errors *errors, FILE *stream) {
    Buffer lines = {0};
    errors_write(errors, &lines);
    fputs(buffer_text(&lines), stream);
    ARRAY_FREE(&lines);
}

void errors_deinit(Errors *errors) {
    ARRAY_EACH (error, &errors->kept) {
        free(error->file);
        free(error->message);
    }
    ARRAY_FREE(&errors->kept);
    errors->count = 0;
}
