// Appends msgpack values to a buffer, each in its shortest form.
#pragma once

#include "common/view/table.h"

void packing_add_array(Buffer *out, size_t count);
void packing_add_int(Buffer *out, int32_t value);
void packing_add_long(Buffer *out, uint64_t value);
void packing_add_bool(Buffer *out, bool value);
void packing_add_text(Buffer *out, const char *text);
void packing_add_bytes(Buffer *out, Bytes bytes);
void packing_add_words(Buffer *out, WordSpan words);
