// The small things that the game remembers between runs. Each is a memo, kept in a file of its own,
// so that two windows never undo each other's saves and damage costs one memo at most.
#pragma once

#include "common/base/hash.h"
#include "common/wire/request.h"

enum {
    ADDRESS_BYTES = 272
};

typedef struct {
    char address[ADDRESS_BYTES]; // Empty for the embedded server.
    bool tls;                    // On loopback too.
} ServerName;

// The way back to a seat in an unfinished match.
typedef struct {
    ServerName server;
    int32_t solo_folder;
    bool adopted; // It began in a replay, so it sets no best result.
    Join join;
    char match[MATCH_ID_BYTES];
    char map[LABEL_BYTES];
} Ticket;

// The best result on one map at one difficulty.
typedef struct {
    char map[LABEL_BYTES];
    char difficulty[ID_BYTES];
    int32_t wave;
    bool victory;
    int32_t lives;
} Best;

// Numbered in the files, so new ones go last.
typedef enum {
    MEMO_TICKET,
    MEMO_BEST,
    MEMO_SERVER,
    MEMO_KIND_COUNT,
} MemoKind;

typedef struct {
    MemoKind kind;
    union {
        Ticket ticket;
        Best best;
        ServerName server;
    };
} Memo;

typedef ARRAY(Memo) Memos;

// A memo replaces the one of its kind that has the same id.
Hash memo_id(const Memo *memo);
void memo_write(const Memo *memo, Buffer *out);
// Takes any bytes.
bool memo_read(Bytes bytes, Memo *memo);

// The result as it stands in `view`.
Best best_of(const View *view, const Content *content);
bool best_beats(const Best *best, const Best *other);
