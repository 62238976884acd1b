// A text file as numbered lines.
#include "common/base/lines.h"

#include "common/base/text.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

// Counts line endings as lines_next does. `offset` is that of a byte of the text.
static int line_at(Bytes text, size_t offset) {
    int line = 1;
    for (const uint8_t *byte = text.data; byte < text.data + offset; byte++) {
        line += *byte == '\n' || (*byte == '\r' && byte[1] != '\n');
    }
    return line;
}

bool lines_open(Lines *lines, Source source, Errors *errors) {
    return lines_open_within(lines, source, TEXT_FILE_BYTES_MAX, errors);
}

bool lines_open_within(Lines *lines, Source source, size_t size_max, Errors *errors) {
    *lines = (Lines){.place = {source.name, 0}};
    if (source.bytes.size > size_max) {
        return errors_add(errors, lines->place, "the file is larger than %zu bytes", size_max);
    }
    size_t valid = text_valid_length(source.bytes);
    if (valid < source.bytes.size) {
        Place place = {source.name, line_at(source.bytes, valid)};
        return errors_add(errors, place, "this is not UTF-8 text: save the file as UTF-8");
    }
    lines->rest = lines->copy = bytes_to_text(source.bytes);
    if (strncmp(lines->rest, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        lines->rest += strlen(BYTE_ORDER_MARK);
    }
    return true;
}

char *lines_next(Lines *lines) {
    char *line = lines->rest;
    if (*line == '\0') {
        return NULL;
    }
    char *end = line + strcspn(line, "\r\n");
    lines->rest = end + (*end == '\r');
    lines->rest += *lines->rest == '\n';
    *end = '\0';
    lines->place.line++;
    return line;
}

void lines_close(Lines *lines) {
    free(lines->copy);
    lines->rest = lines->copy = NULL;
}
