// A text as lines that can be edited one at a time. Written out again, it has every byte that was
// not changed: line endings, a byte-order mark, a missing last newline.
#pragma once

#include "common/base/lines.h"

typedef struct {
    char *text;
    char ending[sizeof "\r\n"];
} PageLine;

typedef struct {
    Buffer mark; // What stands before the first line.
    ARRAY(PageLine) lines;
    bool ends_open; // The last line's ending is left out.
} Page;

// Fails, leaving it empty, on what lines_open refuses.
bool page_open(Page *page, Source source, Errors *errors);
void page_write(const Page *page, Buffer *out);
void page_deinit(Page *page);

// Lines are numbered from 1, as in a Place.
static inline const char *page_line(const Page *page, int line) {
    return page->lines.items[line - 1].text;
}

static inline int page_length(const Page *page) {
    return (int)page->lines.count;
}

// Puts `text` in place of the line's bytes from `start` up to `end`.
void page_splice(Page *page, int line, size_t start, size_t end, const char *text);
// The new line takes that number, which may be one past the last.
PRINTF_LIKE(3) void page_insert(Page *page, int line, const char *format, ...);
void page_remove(Page *page, int line);
void page_swap(Page *page, int line, int other);
