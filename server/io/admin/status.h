// The answer to `admin status`.
#pragma once

#include "server/io/dedicated.h"

// One JSON object, which docs/server.md describes.
void status_write(const Dedicated *dedicated, Buffer *out);
