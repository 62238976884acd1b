// A replay or a journal, opened: checked from end to end, and indexed by its checkpoints.
#pragma once

#include "common/replay/record.h"

#define REPLAY_ENDING ".bwr"
#define REPLAY_FILE_BYTES_MAX ((size_t)INT32_MAX)

typedef struct {
    int32_t tick;
    int32_t wave;
    int32_t rules_version;
    size_t offset; // Within `records`.
} Mark;

typedef struct {
    Content *content;
    int32_t seed;
    MatchLabel label;  // Its room is sanitised.
    Buffer records;    // The whole ones, from the header on.
    ARRAY(Mark) marks; // One for each checkpoint; at least one.
    int32_t ticks;     // The last tick recorded.
    Hash hash;         // The last state hash recorded.
    bool complete;     // It has its end, and nothing was cut off.
} Replay;

// Takes any bytes. A file that is cut short opens as far as it goes, if that is as far as its first
// checkpoint. A damaged one fails with the place named, and then needs no replay_close.
bool replay_open(Replay *replay, Source file, Errors *errors);
// For many files, which then share their content.
bool replay_open_among(Replay *replay, Source file, Contents *known, Errors *errors);
// The same, but a damaged one also opens as far as it is whole. The damage is still reported.
bool replay_salvage(Replay *replay, Source file, Contents *known, Errors *errors);
void replay_close(Replay *replay);

// Whether the bytes are the start of a journal that stops before its first checkpoint is whole.
bool journal_is_unborn(Bytes bytes);

// The last checkpoint at or before `tick`, or else the first.
const Mark *replay_mark_at(const Replay *replay, int32_t tick);

// Reads an opened replay's records in order.
typedef struct {
    Bytes rest;
    Decoder decoder;
} RecordCursor;

RecordCursor replay_cursor(const Replay *replay, const Mark *from);
bool record_cursor_next(RecordCursor *cursor, Record *record);
void record_cursor_deinit(RecordCursor *cursor);
