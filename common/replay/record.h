// The records that a journal, and so a replay, is made of. Every later release must read them.
#pragma once

#include "common/sim/world.h"
#include "common/wire/request.h"

enum {
    REPLAY_FORMAT_VERSION = 1,
    // "BWRP", the format version in three big-endian bytes, and a Storage.
    REPLAY_PREFIX_BYTES = 8,
    // The body's length, a checksum of that length, and a checksum of the body.
    RECORD_HEAD_BYTES = 12,
    RECORD_BYTES_MAX = 64 << 20,
};

// How the records after the prefix are kept.
typedef enum {
    STORAGE_PLAIN, // A journal.
    STORAGE_ZSTD,  // A finished replay.
} Storage;

typedef enum {
    RECORD_HEADER, // First, and then a checkpoint.
    RECORD_CHECKPOINT,
    RECORD_ORDER,
    RECORD_PROGRESS, // Every second, and before each checkpoint and the end.
    RECORD_END,
    RECORD_COUNT,
} RecordKind;

typedef enum {
    CHECKPOINT_STARTS,  // Nothing before leads to it: the first, or one after records were lost.
    CHECKPOINT_FOLLOWS, // A wave has started, or the server is stopping.
    CHECKPOINT_RESUMES, // After a restart. The orders lead to it, but the snapshots may stop short.
} CheckpointRole;

// What a match is known by.
typedef struct {
    char room[ROOM_BYTES];
    uint64_t created; // In seconds since 1970; 0 if it was not played in real time.
} MatchLabel;

typedef struct {
    RecordKind kind;
    int32_t tick;
    union {
        struct {
            int32_t seed;
            MatchLabel label;
            Bytes units;
            Bytes waves;
            Bytes map;
        } header;
        struct {
            int32_t rules_version; // Of all that follows, up to the next checkpoint.
            CheckpointRole role;
            Checkpoint world;
        } checkpoint;
        struct {
            int32_t seat;
            int32_t number;
            Command command;
            WordSpan name; // Code points.
        } order;
        struct {
            Hash hash;
            WordSpan changes; // What viewers were shown since the last of these or checkpoint.
        } progress;
    };
} Record;

void replay_prefix_write(Storage storage, Buffer *out);
// Fails, saying why, unless `file` starts with a prefix that this release can read.
bool replay_prefix_read(Source file, Storage *storage, Errors *errors);

void record_write(const Record *record, Buffer *out);

// What the record that starts with this head claims to take, head and all.
static inline size_t record_size(const uint8_t head[RECORD_HEAD_BYTES]) {
    return RECORD_HEAD_BYTES + (size_t)bytes_read_be32(head);
}

typedef enum {
    READ_WHOLE,
    READ_NOTHING,
    READ_TORN, // The bytes stop, or turn to zeros, before the record is whole.
    READ_DAMAGED,
} ReadResult;

// Takes a whole record off the front of `rest`. It borrows from there and from the decoder.
ReadResult record_read(Bytes *rest, Decoder *decoder, Record *record);

// The record borrows the order's name.
Record record_of_order(int32_t tick, const Order *order);
Order record_to_order(const Record *record);

// XXH3 of the two parts of the world's checkpoint, each as its count of words and then the words,
// all 32-bit little-endian.
Hash world_hash(const World *world);
Hash checkpoint_hash(Checkpoint checkpoint);
