// Requests and messages as bytes, and frames.
#include "common/wire/frame.h"
#include "common/wire/message.h"
#include "common/wire/unpacking.h"
#include "tests/support/suite.h"

SUITE(wire);

#define TOKEN \
    { "0123456789abcdef" }
#define PACKED_TOKEN \
    "\xC4\x10"       \
    "0123456789abcdef"

// The bodies are worked out from the msgpack specification. A change here breaks other programs.
static const struct {
    Request request;
    Bytes body;
} REQUESTS[REQUEST_COUNT] = {
    {{REQUEST_HELLO, .hello = {1, "pw"}}, RAW("\x93\x00\x01\xA2pw")},
    {{.kind = REQUEST_LIST}, RAW("\x91\x01")},
    {{REQUEST_JOIN, .join = {JOIN_RETURN, "r", "é", TOKEN}},
     RAW("\x95\x02\x05\xA1r\xA2\xC3\xA9" PACKED_TOKEN)},
    {{REQUEST_COMMAND, .command = {300, {COMMAND_BUILD, 128, {3, -33}, -1}}},
     RAW("\x97\x03\xCD\x01\x2C\x0C\xCC\x80\x03\xD0\xDF\xFF")},
    {{REQUEST_ACKNOWLEDGE, .acknowledge = {UINT64_C(1) << 32, true}},
     RAW("\x93\x04\xCF\0\0\0\x01\0\0\0\0\xC3")},
    {{REQUEST_CURSOR, .cursor = {{1, 2}, NO_KIND}}, RAW("\x94\x05\x01\x02\xFF")},
    {{REQUEST_PING, .ping = {3, 4}}, RAW("\x93\x06\x03\x04")},
    {{REQUEST_CHAT, .chat = "hi"}, RAW("\x92\x07\xA2hi")},
    {{.kind = REQUEST_LEAVE}, RAW("\x91\x08")},
    {{REQUEST_CHOOSE_MAP, .map = 2}, RAW("\x92\x09\x02")},
    {{REQUEST_KICK, .seat = 3}, RAW("\x92\x0A\x03")},
    {{REQUEST_REPLAY, .replay = {"m", TOKEN, 7}}, RAW("\x94\x0B\xA1m" PACKED_TOKEN "\x07")},
};

static const int32_t WORDS[] = {16, -1, INT32_MAX, INT32_MIN};

static const struct {
    Message message;
    Bytes body;
} MESSAGES[MESSAGE_COUNT] = {
    {{MESSAGE_SNAPSHOT, .changes = {WORDS, 4}},
     RAW("\x92\x00\x94\x10\xFF\xCE\x7F\xFF\xFF\xFF\xD2\x80\0\0\0")},
    {{MESSAGE_FULL, .changes = {WORDS, 0}}, RAW("\x92\x01\x90")},
    {{MESSAGE_CHECKSUM, .checksum = UINT32_MAX}, RAW("\x92\x02\xCE\xFF\xFF\xFF\xFF")},
    {{MESSAGE_ANSWER, .answer = {9, REFUSAL_OCCUPIED}}, RAW("\x93\x03\x09\x08")},
    {{MESSAGE_WELCOME, .welcome = {"r", "", "m", NO_SEAT, 5, 3, 142}},
     RAW("\x98\x04\xA1r\xA0\xA1m\xFF\x05\x03\xCC\x8E")},
    {{MESSAGE_MAP, .map = "m"}, RAW("\x92\x05\xA1m")},
    {{MESSAGE_CONTENT, .content = {RAW("u"), RAW("w"), RAW("m"), 1}},
     RAW("\x95\x06\xC4\x01u\xC4\x01w\xC4\x01m\x01")},
    {{MESSAGE_CURSOR, 1, .cursor = {{2, 3}, 4}}, RAW("\x95\x07\x01\x02\x03\x04")},
    {{MESSAGE_PING, 1, .ping = {2, 3}}, RAW("\x94\x08\x01\x02\x03")},
    {{MESSAGE_CHAT, 2, .chat = "hi"}, RAW("\x93\x09\x02\xA2hi")},
    {{MESSAGE_NOTICE, .notice = {NOTICE_RECORDING_FAILS, "x"}}, RAW("\x93\x0A\x01\xA1x")},
    {{MESSAGE_ROOM, .room = {"r", "m", PHASE_BATTLE, 7, 3, 4, true}},
     RAW("\x98\x0B\xA1r\xA1m\x02\x07\x03\x04\xC3")},
    {{.kind = MESSAGE_ROOMS_END}, RAW("\x91\x0C")},
    {{.kind = MESSAGE_ALIVE}, RAW("\x91\x0D")},
    {{MESSAGE_CLOSE, .close = {CLOSE_ROOM_FULL, "x"}}, RAW("\x93\x0E\x0A\xA1x")},
    {{MESSAGE_REPLAY_PART, .replay = {1, 2, RAW("z")}}, RAW("\x94\x0F\x01\x02\xC4\x01z")},
};

// Releases the frame.
static void assert_frames(Buffer *frame, Bytes body, size_t kind) {
    cr_assert_eq(bytes_read_be32(frame->items), body.size, "kind %zu", kind);
    cr_assert(bytes_equal(bytes_from(buffer_bytes(frame), FRAME_HEAD_BYTES), body), "kind %zu",
              kind);
    ARRAY_FREE(frame);
}

Test(wire, every_request_has_its_bytes_and_comes_back_from_them) {
    for (size_t kind = 0; kind < REQUEST_COUNT; kind++) {
        Bytes body = REQUESTS[kind].body;
        Buffer frame = {0};
        request_write(&REQUESTS[kind].request, &frame);
        assert_frames(&frame, body, kind);
        Request read;
        memset(&read, 0x55, sizeof read);
        cr_assert(request_read(body, &read) && read.kind == kind);
        request_write(&read, &frame);
        assert_frames(&frame, body, kind);
        for (; body.size-- > 0;) {
            cr_assert_not(request_read(body, &read));
        }
    }
}

Test(wire, every_message_has_its_bytes_and_comes_back_from_them) {
    Decoder decoder = {0};
    for (size_t kind = 0; kind < MESSAGE_COUNT; kind++) {
        Bytes body = MESSAGES[kind].body;
        Buffer frame = {0};
        message_write(&MESSAGES[kind].message, &frame);
        assert_frames(&frame, body, kind);
        Message read;
        memset(&read, 0x55, sizeof read);
        cr_assert(message_read(body, &decoder, &read) && read.kind == kind);
        message_write(&read, &frame);
        assert_frames(&frame, body, kind);
    }
    ARRAY_FREE(&decoder);
}

Test(wire, any_spelling_of_a_value_is_read_and_later_fields_are_ignored) {
    static const Bytes KICKS[] = {
        RAW("\x92\x0A\xD0\x03"),
        RAW("\xDC\x00\x02\xCC\x0A\xD3\0\0\0\0\0\0\0\x03"),
        RAW("\x95\x0A\x03\xC0\x91\x01\xA1x"),
    };
    for (size_t i = 0; i < COUNT_OF(KICKS); i++) {
        Request read;
        cr_assert(request_read(KICKS[i], &read) && read.seat == 3, "spelling %zu", i);
    }
}

Test(wire, what_msgpack_lets_through_is_refused) {
    static const struct {
        const char *trap;
        Bytes body;
    } TRAPS[] = {
        {"a trailing byte", RAW("\x91\x01\x00")},
        {"no array", RAW("\x01")},
        {"no kind", RAW("\x90")},
        {"a negative kind", RAW("\x91\xFF")},
        {"a missing field", RAW("\x91\x0A")},
        {"a map", RAW("\x92\x01\x81\x01\x01")},
        {"three levels", RAW("\x92\x01\x91\x91\x01")},
        {"a float", RAW("\x92\x0A\xCA\x3F\x80\0\0")},
        {"NaN", RAW("\x92\x0A\xCA\x7F\xC0\0\0")},
        {"an int that wraps to 1", RAW("\x92\x0A\xCF\0\0\0\x01\0\0\0\x01")},
        {"a negative one that does", RAW("\x92\x0A\xD3\xFF\xFF\xFF\xFF\0\0\0\x01")},
        {"a negative count", RAW("\x93\x04\xFF\xC2")},
        {"a number for a flag", RAW("\x93\x04\x00\x01")},
        {"NUL in text", RAW("\x92\x07\xA3x\0y")},
        {"half a character", RAW("\x92\x07\xA2\xED\x95")},
        {"a surrogate", RAW("\x92\x07\xA3\xED\xA0\x80")},
        {"an overlong slash", RAW("\x92\x07\xA2\xC0\xAF")},
        {"bin for text", RAW("\x92\x07\xC4\x01x")},
        {"text that outruns the frame", RAW("\x92\x07\xDB\xFF\xFF\xFF\xFFx")},
        {"a short token", RAW("\x95\x02\x00\xA1r\xA1n\xC4\x01x")},
    };
    for (size_t i = 0; i < COUNT_OF(TRAPS); i++) {
        Request read;
        cr_assert_not(request_read(TRAPS[i].body, &read), "%s", TRAPS[i].trap);
    }
}

Test(wire, text_fills_its_field_and_no_more) {
    uint8_t body[5 + PASSWORD_BYTES] = {0x93, REQUEST_HELLO, 1, 0xD9, PASSWORD_BYTES - 1};
    memset(body + 5, 'x', PASSWORD_BYTES);
    Request read;
    cr_assert(request_read((Bytes){body, sizeof body - 1}, &read));
    cr_assert_eq(strlen(read.hello.password), PASSWORD_BYTES - 1);
    body[4]++;
    cr_assert_not(request_read((Bytes){body, sizeof body}, &read));
}

Test(wire, a_declared_count_reserves_nothing_that_the_bytes_cannot_fill) {
    Items items;
    Words words = {0};
    cr_assert_not(unpacking_read(RAW("\xDD\x08\0\0\0"), &items, &words));
    cr_assert_not(unpacking_read(RAW("\x91\xDD\x08\0\0\0"), &items, &words));
    uint8_t nested[96];
    for (size_t i = 0; i < sizeof nested; i++) {
        nested[i] = i % 3 == 0 ? 0xDC : 0xFF;
    }
    cr_assert_not(unpacking_read((Bytes){nested, sizeof nested}, &items, &words));
    memset(nested, 0x91, sizeof nested);
    cr_assert_not(unpacking_read((Bytes){nested, sizeof nested}, &items, &words));
    cr_assert_leq(words.capacity, sizeof nested);

    uint8_t *zeros = NEW_ARRAY(uint8_t, UNPACKED_ELEMENTS_MAX + 6);
    zeros[0] = 0xDD;
    for (uint32_t count = UNPACKED_ELEMENTS_MAX; count <= UNPACKED_ELEMENTS_MAX + 1; count++) {
        bytes_write_be32(zeros + 1, count);
        cr_assert_eq(unpacking_read((Bytes){zeros, 5 + count}, &items, &words),
                     count == UNPACKED_ELEMENTS_MAX);
    }
    free(zeros);
    ARRAY_FREE(&words);
}

Test(wire, frames_may_be_split_anywhere) {
    Buffer stream = {0};
    for (size_t kind = 0; kind < REQUEST_COUNT; kind++) {
        request_write(&REQUESTS[kind].request, &stream);
    }
    for (size_t first = 0; first <= stream.count; first++) {
        for (size_t step = 1; step <= stream.count; step += step / 4 + 1) {
            FrameReader reader = {0};
            size_t kind = 0;
            for (size_t at = 0, size = first; at < stream.count; at += size, size = step) {
                Bytes read = {stream.items + at,
                              size < stream.count - at ? size : stream.count - at};
                for (Bytes body; frame_read(&reader, &read, 64, &body) == FRAME_WHOLE; kind++) {
                    cr_assert(kind < REQUEST_COUNT && bytes_equal(body, REQUESTS[kind].body));
                }
            }
            cr_assert(kind == REQUEST_COUNT && !reader.partial.items);
        }
    }
    ARRAY_FREE(&stream);
}

Test(wire, a_frame_that_is_too_large_is_refused_from_its_head) {
    FrameReader reader = {0};
    Bytes body;
    cr_assert_eq(frame_read(&reader, &RAW("\0\xFF\xFF\xFF"), SERVER_FRAME_BYTES_MAX, &body),
                 FRAME_WANTING);
    cr_assert_lt(reader.partial.capacity, 1024);
    frame_reader_reset(&reader);
    cr_assert_eq(frame_read(&reader, &RAW("\x01\0\0\0"), SERVER_FRAME_BYTES_MAX, &body),
                 FRAME_TOO_LARGE);
    frame_reader_reset(&reader);
}
