// A text file as numbered lines, however it was saved. Every text reader starts here.
#pragma once

#include "common/base/errors.h"

enum {
    TEXT_FILE_BYTES_MAX = 1 << 20
};

// A file's name, for messages, and its bytes. Both are borrowed.
typedef struct {
    const char *name;
    Bytes bytes;
} Source;

typedef struct {
    Place place; // Of the line last returned.
    char *copy;
    char *rest;
} Lines;

// Refuses a file that is too large or not UTF-8, and then needs no lines_close.
bool lines_open(Lines *lines, Source source, Errors *errors);
// The same with another limit than TEXT_FILE_BYTES_MAX.
bool lines_open_within(Lines *lines, Source source, size_t size_max, Errors *errors);
// The next line without its ending (LF, CRLF or CR), or NULL. The caller may edit it in place.
char *lines_next(Lines *lines);
void lines_close(Lines *lines);
