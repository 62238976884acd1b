// The answer to `admin status`.
#pragma once

#include "server/io/dedicated.h"

// One JSON object.
void status_write(const Dedicated *dedicated, Buffer *out);
