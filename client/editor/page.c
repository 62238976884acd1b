// Lines with their endings.
#include "client/editor/page.h"

#include "common/base/text.h"

bool page_open(Page *page, Source source, Errors *errors) {
    *page = (Page){0};
    Lines lines;
    if (!lines_open(&lines, source, errors)) {
        return false;
    }
    buffer_append(&page->mark, (Bytes){source.bytes.data, (size_t)(lines.rest - lines.copy)});
    for (const char *text; (text = lines_next(&lines));) {
        const char *end = text + strlen(text);
        PageLine line = {.text = text_format("%s", text)};
        memcpy(line.ending, source.bytes.data + (end - lines.copy), (size_t)(lines.rest - end));
        page->ends_open = !*line.ending;
        if (page->ends_open) {
            TEXT_COPY(line.ending, page->lines.count > 0 ? page->lines.items[0].ending : "\n");
        }
        ARRAY_PUSH(&page->lines, line);
    }
    lines_close(&lines);
    return true;
}

void page_write(const Page *page, Buffer *out) {
    buffer_append(out, buffer_bytes(&page->mark));
    ARRAY_EACH (line, &page->lines) {
        buffer_append(out, bytes_of_text(line->text));
        if (!page->ends_open || line + 1 < page->lines.items + page->lines.count) {
            buffer_append(out, bytes_of_text(line->ending));
        }
    }
}

void page_deinit(Page *page) {
    ARRAY_EACH (line, &page->lines) {
        free(line->text);
    }
    ARRAY_FREE(&page->lines);
    ARRAY_FREE(&page->mark);
}

void page_splice(Page *page, int line, size_t start, size_t end, const char *text) {
    char *old = page->lines.items[line - 1].text;
    page->lines.items[line - 1].text = text_format("%.*s%s%s", (int)start, old, text, old + end);
    free(old);
}

void page_insert(Page *page, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PageLine added = {.text = text_format_list(format, arguments)};
    va_end(arguments);
    TEXT_COPY(added.ending, page->lines.count > 0 ? page->lines.items[0].ending : "\n");
    ARRAY_RESERVE(&page->lines, 1);
    PageLine *slot = &page->lines.items[line - 1];
    memmove(slot + 1, slot, (++page->lines.count - (size_t)line) * sizeof *slot);
    *slot = added;
}

void page_remove(Page *page, int line) {
    free(page->lines.items[line - 1].text);
    ARRAY_REMOVE(&page->lines, (size_t)line - 1, 1);
}

void page_swap(Page *page, int line, int other) {
    char *text = page->lines.items[line - 1].text;
    page->lines.items[line - 1].text = page->lines.items[other - 1].text;
    page->lines.items[other - 1].text = text;
}
