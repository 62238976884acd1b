// What a client sends. Kinds and fields are numbered on the wire, so new ones go last.
#pragma once

#include "common/view/command.h"
#include "common/wire/codec.h"

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7420,
    ROOM_BYTES = NAME_BYTES,
    CHAT_LETTERS_MAX = 200,
    CHAT_BYTES = 4 * CHAT_LETTERS_MAX + 1,
    PASSWORD_BYTES = 128,
    TOKEN_BYTES = 16,
    MATCH_ID_BYTES = 40,
};

// A player's secret, and so their claim to a seat. The client draws it at random, so that it is
// never lost with an answer that did not arrive.
typedef struct {
    uint8_t bytes[TOKEN_BYTES];
} Token;

typedef enum {
    JOIN_OPEN,           // The room of that name or invite code; a name that is free is created.
    JOIN_EXISTING,       // Likewise, but nothing is created.
    JOIN_CREATE,         // A new room; the server names it if the name is empty.
    JOIN_CREATE_PRIVATE, // A new room that is not listed, and has an invite code.
    JOIN_QUICK,          // The fullest lobby with an open seat, or a new one.
    JOIN_RETURN,         // Only the seat that the token holds in that room.
    JOIN_SPECTATE,
    JOIN_COUNT,
} JoinIntent;

typedef struct {
    JoinIntent intent;
    char room[ROOM_BYTES];
    char name[NAME_BYTES];
    Token token;
} Join;

// Where a player points, and the kind of ally that they are about to place, or NO_KIND.
typedef struct {
    Point point;
    int32_t ghost;
} Cursor;

typedef enum {
    REQUEST_HELLO, // Always first.
    REQUEST_LIST,
    REQUEST_JOIN,
    REQUEST_COMMAND,
    REQUEST_ACKNOWLEDGE,
    REQUEST_CURSOR,
    REQUEST_PING,
    REQUEST_CHAT,
    REQUEST_LEAVE,
    REQUEST_CHOOSE_MAP, // The host, in the lobby.
    REQUEST_KICK,       // The host.
    REQUEST_REPLAY,
    REQUEST_COUNT,
} RequestKind;

typedef struct {
    RequestKind kind;
    union {
        struct {
            int32_t version;
            char password[PASSWORD_BYTES];
        } hello;
        Join join;
        struct {
            int32_t number;
            Command command;
        } command;
        struct {
            uint64_t bytes; // Of all the whole frames received on this connection.
            bool wants_answer;
        } acknowledge;
        Cursor cursor;
        Point ping;
        char chat[CHAT_BYTES];
        int32_t map;
        int32_t seat;
        struct {
            char match[MATCH_ID_BYTES];
            Token token;
            uint64_t offset;
        } replay;
    };
} Request;

// Appends a whole frame.
void request_write(const Request *request, Buffer *out);
// Takes a frame's body.
bool request_read(Bytes body, Request *request);
