// What is wrong with an input, gathered so that all of it is reported at once.
#pragma once

#include <stdio.h>

#include "common/base/bytes.h"

enum {
    ERRORS_KEPT_MAX = 200
};

// The exit status of every program.
typedef enum {
    EXIT_DONE = 0,
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2,
} ExitStatus;

typedef struct {
    const char *file;
    int line; // From 1; 0 means the file as a whole.
} Place;

typedef struct {
    char *file;
    int line;
    char *message;
} Error;

// All zeros is an empty list.
typedef struct {
    ARRAY(Error) kept;
    size_t count; // Includes those past ERRORS_KEPT_MAX.
} Errors;

// Control characters in the file name and the message are escaped. Returns false, so that a reader
// can end with `return errors_add(...)`.
PRINTF_LIKE(3) bool errors_add(Errors *errors, Place place, const char *format, ...);

// Adds the errors of `from`, and empties that.
void errors_move(Errors *errors, Errors *from);

typedef struct {
    char text[512];
} ErrorText;

// For a screen: as errors_write has it, but without the file's folder.
ErrorText error_brief(const Error *error);

// One line an error: "FILE:LINE: what is wrong".
void errors_write(const Errors *errors, Buffer *out);
void errors_print(const Errors *errors, FILE *stream);
void errors_deinit(Errors *errors);
