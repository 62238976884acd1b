// Writes first inputs for the fuzzers: `requests`, `messages`, or `journal REPLAY`.
#include "common/base/text.h"
#include "server/tools/replay_files.h"
#include "tests/fuzz/frames.h"
#include "tests/support/virtual_world.h"

static void add_pieces(Bytes frames, uint8_t how, Buffer *out) {
    FrameReader reader = {0};
    for (Bytes body; frame_read(&reader, &frames, UINT16_MAX, &body) == FRAME_WHOLE;) {
        const uint8_t head[PIECE_HEAD_BYTES] = {how, (uint8_t)(body.size >> 8), (uint8_t)body.size};
        buffer_append(out, (Bytes){head, sizeof head});
        buffer_append(out, body);
    }
    frame_reader_reset(&reader);
}

// A visit to each room on a connection of its own, with every kind of request and command.
static void write_requests(Buffer *out) {
    static const char *const ROOMS[] = {FUZZED_ROOM, "other"};
    ARRAY_PUSH(out, TO_SERVER);
    for (size_t link = 0; link < COUNT_OF(ROOMS); link++) {
        Buffer frames = {0};
        Request join = {REQUEST_JOIN, .join = {.name = "Bob", .token = {{1}}}};
        TEXT_COPY(join.join.room, ROOMS[link]);
        request_write(&(Request){REQUEST_HELLO, .hello.version = PROTOCOL_VERSION}, &frames);
        request_write(&(Request){.kind = REQUEST_LIST}, &frames);
        request_write(&join, &frames);
        for (RequestKind kind = REQUEST_ACKNOWLEDGE; kind < REQUEST_REPLAY; kind++) {
            if (kind != REQUEST_LEAVE) {
                request_write(&(Request){.kind = kind}, &frames);
            }
        }
        for (CommandKind kind = COMMAND_READY; kind < COMMAND_COUNT; kind++) {
            request_write(&(Request){REQUEST_COMMAND, .command = {(int32_t)kind, {.kind = kind}}},
                          &frames);
        }
        request_write(&(Request){.kind = link ? REQUEST_LEAVE : REQUEST_REPLAY}, &frames);
        add_pieces(buffer_bytes(&frames), (uint8_t)link, out);
        ARRAY_FREE(&frames);
    }
}

// What a latecomer is sent in a few seconds of a battle.
static void write_messages(Buffer *out) {
    VirtualWorld world;
    virtual_init(&world, 1);
    virtual_start(&world);
    VirtualClient *host = virtual_client_create(&world, "");
    host->plays = true;
    virtual_client_join(host, JOIN_OPEN, FUZZED_ROOM, "Ann");
    virtual_run(&world, 2 * MS_PER_SECOND);
    VirtualClient *late = virtual_client_create(&world, "");
    virtual_client_join(late, JOIN_OPEN, FUZZED_ROOM, "Bob");
    late->link->down.held_until_ms = NEVER_MS;
    virtual_run(&world, MS_PER_SECOND);
    viewer_request(&host->viewer, &(Request){REQUEST_CHAT, .chat = "hello"});
    viewer_request(&host->viewer, &(Request){.kind = REQUEST_CURSOR});
    virtual_run(&world, 3 * MS_PER_SECOND);
    virtual_stop(&world);
    ARRAY_PUSH(out, TO_VIEWER);
    add_pieces(buffer_bytes(&late->link->down.bytes), 0, out);
    virtual_deinit(&world);
}

static void write_journal(const char *path, Buffer *out, Errors *errors) {
    Replay replay;
    if (replay_load(&replay, path, errors)) {
        replay_prefix_write(STORAGE_PLAIN, out);
        buffer_append(out, buffer_bytes(&replay.records));
        replay_close(&replay);
    }
}

int main(int count, char **arguments) {
    Buffer out = {0};
    Errors errors = {0};
    if (count == 2) {
        (text_equal(arguments[1], "requests") ? write_requests : write_messages)(&out);
    } else if (count == 3) {
        write_journal(arguments[2], &out, &errors);
    }
    errors_print(&errors, stderr);
    bool written = out.count > 0 && fwrite(out.items, 1, out.count, stdout) == out.count;
    errors_deinit(&errors);
    ARRAY_FREE(&out);
    return written ? EXIT_DONE : EXIT_BAD_INPUT;
}
