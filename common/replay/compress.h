// A finished journal becomes a replay by compressing its records.
#pragma once

#include "common/replay/record.h"

enum {
    // About four days of a usual match. A larger journal is kept as it is.
    REPLAY_EXPANDED_BYTES_MAX = 512 << 20,
};

// `journal` starts with its prefix, and so does what is appended to `out`.
void replay_compress(Bytes journal, Buffer *out);

typedef enum {
    EXPAND_WHOLE,
    EXPAND_CUT_SHORT,
    EXPAND_DAMAGED,
    EXPAND_TOO_LARGE,
} ExpandResult;

// Takes what follows the prefix, and appends as much as can be had. `*used` is how far it got.
ExpandResult replay_expand(Bytes compressed, Buffer *out, size_t *used);
