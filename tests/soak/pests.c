// What each kind of pest sends.
#include "tests/soak/pests.h"

#include "common/base/text.h"
#include "common/wire/frame.h"

enum {
    GARBAGE_BYTES = 32 * 1024,
    FLOOD_FRAMES = 4000,
    BEATS_PER_SIGN_OF_LIFE = 10,
};

static void add_noise(Pest *pest, size_t size, Buffer *out) {
    for (size_t i = 0; i < size; i++) {
        ARRAY_PUSH(out, (uint8_t)random_next(&pest->random));
    }
}

static void add_length(uint32_t length, Buffer *out) {
    size_t start = frame_begin(out);
    bytes_write_be32(out->items + start, length);
}

static void add_hello(Buffer *out) {
    request_write(&(Request){REQUEST_HELLO, .hello.version = PROTOCOL_VERSION}, out);
}

static void watch_a_match(Pest *pest, Buffer *out) {
    if (pest->beats == 0) {
        Request join = {REQUEST_JOIN, .join.intent = JOIN_SPECTATE};
        TEXT_COPY(join.join.room, pest->room);
        add_hello(out);
        request_write(&join, out);
    }
}

static void send_garbage(Pest *pest, Buffer *out) {
    add_noise(pest, GARBAGE_BYTES, out);
}

static void send_garbage_frames(Pest *pest, Buffer *out) {
    watch_a_match(pest, out);
    add_length(CLIENT_FRAME_BYTES_MAX, out);
    add_noise(pest, CLIENT_FRAME_BYTES_MAX, out);
}

static void send_garbage_handshake(Pest *pest, Buffer *out) {
    buffer_append(out, bytes_of_text("\x16\x03\x01\x3f\x01\x01"));
    add_noise(pest, GARBAGE_BYTES, out);
}

static void declare_a_huge_frame(Pest *pest, Buffer *out) {
    add_length(pest->connections % 2 ? UINT32_MAX : SERVER_FRAME_BYTES_MAX, out);
}

static void declare_a_huge_array(Pest *pest, Buffer *out) {
    (void)pest;
    Bytes array = bytes_of_text("\xdd\x7f\xff\xff\xff");
    add_length((uint32_t)array.size, out);
    buffer_append(out, array);
}

static void flood(Pest *pest, Buffer *out) {
    watch_a_match(pest, out);
    for (int i = 0; i < FLOOD_FRAMES; i++) {
        request_write(&(Request){REQUEST_ACKNOWLEDGE, .acknowledge.wants_answer = true}, out);
    }
}

static void dribble_a_frame(Pest *pest, Buffer *out) {
    if (pest->beats == 0) {
        add_hello(out);
        add_length(CLIENT_FRAME_BYTES_MAX, out);
    }
    add_noise(pest, 1, out);
}

static void leave_a_handshake_half_done(Pest *pest, Buffer *out) {
    if (pest->beats == 0) {
        Tls *tls = tls_connect("localhost");
        tls_handshake(tls, NULL, out);
        tls_destroy(tls);
        out->count /= 1 + (size_t)pest->connections % 2;
    }
}

static void never_read(Pest *pest, Buffer *out) {
    uv_read_stop((uv_stream_t *)&pest->link.tcp);
    watch_a_match(pest, out);
    if (pest->beats % BEATS_PER_SIGN_OF_LIFE == 0) {
        request_write(&(Request){REQUEST_ACKNOWLEDGE, .acknowledge.wants_answer = true}, out);
    }
}

// Closing a socket with unread input resets it.
static void reset(Pest *pest, Buffer *out) {
    never_read(pest, out);
    if (pest->beats > 2) {
        link_abort(&pest->link, 0);
    }
}

const Habit HABITS[] = {
    {"garbage", false, send_garbage},
    {"garbage", true, send_garbage},
    {"garbage frames", true, send_garbage_frames},
    {"garbage handshakes", false, send_garbage_handshake},
    {"huge frames", false, declare_a_huge_frame},
    {"huge frames", true, declare_a_huge_frame},
    {"huge arrays", false, declare_a_huge_array},
    {"floods", false, flood},
    {"floods", true, flood},
    {"half frames", false, dribble_a_frame},
    {"half frames", true, dribble_a_frame},
    {"half handshakes", false, leave_a_handshake_half_done},
    {"never reading", false, never_read},
    {"never reading", true, never_read},
    {"resets", false, reset},
    {"resets", true, reset},
};

const size_t HABIT_COUNT = COUNT_OF(HABITS);
