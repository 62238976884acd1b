// JSON into a buffer.
#pragma once

#include <jansson.h>

#include "common/base/bytes.h"

// Appends `value` on one line, and releases it.
void buffer_append_json(Buffer *out, json_t *value);
