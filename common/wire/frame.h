// A stream cut into frames: a 4-byte big-endian length, then that many bytes.
#pragma once

#include "common/base/bytes.h"

enum {
    FRAME_HEAD_BYTES = 4,
    // So that a plain stream starts with 0, and cannot be taken for TLS.
    SERVER_FRAME_BYTES_MAX = (16 << 20) - 1,
    CLIENT_FRAME_BYTES_MAX = 2048,
};

// Returns where the frame starts, for frame_end once its body has been appended.
size_t frame_begin(Buffer *out);
void frame_end(Buffer *out, size_t start);

// All zeros is ready. It holds memory only while a frame is split between two reads.
typedef struct {
    Buffer partial;
    bool partial_is_spent;
} FrameReader;

typedef enum {
    FRAME_WHOLE,
    FRAME_WANTING, // `input` is used up.
    FRAME_TOO_LARGE,
} FrameResult;

// Takes the next frame's body off the front of `input`. It is valid until the next call, and as
// long as `input` is.
FrameResult frame_read(FrameReader *reader, Bytes *input, size_t size_max, Bytes *body);
void frame_reader_reset(FrameReader *reader);
