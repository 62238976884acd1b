// The form of the frame fuzzer's inputs.
#pragma once

#define FUZZED_ROOM "cove"

enum {
    TO_SERVER,
    TO_VIEWER,
};

enum {
    PIECE_HEAD_BYTES = 3,
    PIECES_MAX = 64, // To the server.

    // In a piece's first byte.
    PIECE_LINK = 3, // Which of several connections it goes on.
    PIECE_UNFRAMED = 4,
    PIECE_THEN_WAIT = 8,
    PIECE_THEN_RESTART = 16,
};
