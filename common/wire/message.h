// What a server sends. Kinds, fields and reasons are numbered on the wire, so new ones go last.
#pragma once

#include "common/wire/request.h"

enum {
    INVITE_BYTES = 16,
    NOTICE_BYTES = CHAT_BYTES,
    ROOMS_LISTED_MAX = 200,
};

// Why a connection ends.
typedef enum {
    CLOSE_GOODBYE, // The client asked to leave.
    CLOSE_MALFORMED,
    CLOSE_TOO_LARGE,
    CLOSE_VERSION,
    CLOSE_TOO_SLOW,
    CLOSE_TOO_OFTEN,
    CLOSE_BAD_NAME,
    CLOSE_BAD_ROOM_NAME,
    CLOSE_NO_SUCH_ROOM,
    CLOSE_ROOM_EXISTS,
    CLOSE_ROOM_FULL,
    CLOSE_MATCH_OVER,
    CLOSE_SEAT_LOST,
    CLOSE_REPLACED,
    CLOSE_KICKED,
    CLOSE_BANNED,
    CLOSE_PASSWORD,
    CLOSE_THROTTLED,
    CLOSE_SERVER_FULL,
    CLOSE_TOO_MANY_CONNECTIONS,
    CLOSE_TOO_MANY_ROOMS,
    CLOSE_STORAGE_FULL,
    CLOSE_DRAINING,
    CLOSE_STOPPING,
    CLOSE_NEEDS_TLS,
    CLOSE_NO_SUCH_REPLAY,
    CLOSE_UNATTENDED,
    CLOSE_UNREADABLE,
    // Found by the client itself.
    CLOSE_UNREACHABLE,
    CLOSE_LOST,
    CLOSE_BAD_SERVER,
    CLOSE_PIN_CHANGED,
    CLOSE_COUNT,
} CloseReason;

typedef struct {
    const char *name;   // "room_full"
    const char *reason; // "every seat in that room is taken"
    bool passing;       // A client that had a seat tries again.
} CloseText;

extern const CloseText CLOSE_TEXTS[CLOSE_COUNT];

typedef struct {
    char room[ROOM_BYTES];
    char invite[INVITE_BYTES]; // Empty for a public room.
    char match[MATCH_ID_BYTES];
    int32_t seat; // NO_SEAT for a spectator.
    int32_t last_command;
    int32_t max_speed;
    int32_t write_interval_ms; // The longest that this viewer waits for news of a battle.
} Welcome;

typedef struct {
    char name[ROOM_BYTES];
    char map[LABEL_BYTES];
    Phase phase;
    int32_t wave;
    int32_t players;
    int32_t spectators;
    bool open; // A newcomer would get a seat.
} RoomListing;

typedef enum {
    NOTICE_OPERATOR,
    NOTICE_RECORDING_FAILS,
    NOTICE_RECORDING_WORKS,
    NOTICE_CHAT_TOO_OFTEN,
    NOTICE_COUNT,
} NoticeKind;

typedef struct {
    NoticeKind kind;
    char text[NOTICE_BYTES];
} Notice;

typedef enum {
    MESSAGE_SNAPSHOT, // Changes to the view.
    MESSAGE_FULL,     // Changes from an empty view.
    MESSAGE_CHECKSUM, // Of the view as it now stands: see view_checksum.
    MESSAGE_ANSWER,   // To a command. What it changed comes first.
    MESSAGE_WELCOME,
    MESSAGE_MAP,     // One that the host may choose; they come in order, before the content.
    MESSAGE_CONTENT, // A full snapshot follows.
    MESSAGE_CURSOR,
    MESSAGE_PING,
    MESSAGE_CHAT,
    MESSAGE_NOTICE,
    MESSAGE_ROOM,
    MESSAGE_ROOMS_END,
    MESSAGE_ALIVE, // To an acknowledgement that wants an answer.
    MESSAGE_CLOSE,
    MESSAGE_REPLAY_PART,
    MESSAGE_COUNT,
} MessageKind;

typedef struct {
    MessageKind kind;
    int32_t seat; // Whose cursor, ping or chat it is.
    union {
        WordSpan changes;
        uint64_t checksum;
        struct {
            int32_t number;
            Refusal refusal;
        } answer;
        Welcome welcome;
        char map[LABEL_BYTES];
        struct {
            Bytes units;
            Bytes waves;
            Bytes map;
            int32_t map_index; // Among those offered, or -1.
        } content;
        Cursor cursor;
        Point ping;
        char chat[CHAT_BYTES];
        Notice notice;
        RoomListing room;
        struct {
            CloseReason reason;
            char text[NOTICE_BYTES];
        } close;
        struct {
            uint64_t offset;
            uint64_t size; // Of the whole file.
            Bytes bytes;
        } replay;
    };
} Message;

// Appends a whole frame.
void message_write(const Message *message, Buffer *out);
// Takes a frame's body. The message borrows from it and from the decoder.
bool message_read(Bytes body, Decoder *decoder, Message *message);

// XXH32 of the body of the MESSAGE_FULL that describes the view.
uint32_t view_checksum(const View *view);
