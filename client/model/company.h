// The others in a room: their cursors, ghosts, pings and chat, and the server's notices.
#pragma once

#include "common/view/facts.h"
#include "common/wire/message.h"

enum {
    PINGS_MAX = 8,
    PING_SECONDS = 3,
    CHAT_LINES_MAX = 64,
};

typedef struct {
    bool known;
    Cursor told;
    Point shown; // Glides towards the told point.
} TeamCursor;

typedef struct {
    int32_t seat;
    Point point;
    double at_s;
} Ping;

typedef enum {
    LINE_CHAT,
    LINE_NOTICE, // From the server: see `notice`. Its text may be empty.
    LINE_JOINED,
    LINE_AWAY,
    LINE_LEFT,
} ChatLineKind;

typedef struct {
    ChatLineKind kind;
    NoticeKind notice;
    int32_t seat;
    NameText name; // As it was then.
    char text[CHAT_BYTES];
    double at_s;
} ChatLine;

// All zeros is an empty room.
typedef struct {
    TeamCursor cursors[SEATS_MAX];
    ARRAY(Ping) pings;
    ARRAY(ChatLine) lines; // Oldest first.
    SeatStatus statuses[SEATS_MAX];
    NameText names[SEATS_MAX];
} Company;

// Takes any message.
void company_hear(Company *company, const Message *message, double now_s);
// Notes who has come or gone, with a line for each if `aloud`.
void company_count(Company *company, const View *view, bool aloud, double now_s);
void company_advance(Company *company, double now_s, double step_s);
void company_deinit(Company *company);
