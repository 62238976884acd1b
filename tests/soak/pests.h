// The ways in which a connection can misbehave.
#pragma once

#include "common/base/random.h"
#include "common/net/link.h"

typedef struct Pest Pest;

typedef struct {
    const char *name;
    bool tls;
    // Called ten times a second from when it has connected, until its connection ends.
    void (*act)(Pest *pest, Buffer *out);
} Habit;

struct Pest {
    Link link;
    uv_connect_t request;
    const Habit *habit;
    Random random;
    char room[ROOM_BYTES]; // One where bots play.
    int32_t beats;         // On this connection; -1 until it can send.
    int32_t resting_beats; // Until its next connection; 0 while it has one.
    int32_t connections;
};

extern const Habit HABITS[];
extern const size_t HABIT_COUNT;
