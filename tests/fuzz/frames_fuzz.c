// Frames, to a server with a match under way or to a viewer, as the first byte says. The rest is
// pieces: each a byte that says how to send it, a 2-byte length and that many bytes.
#include "tests/fuzz/frames.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/virtual_world.h"

// Appends the next piece, and returns its first byte.
static uint8_t take_piece(Bytes *rest, Buffer *out) {
    uint8_t how = rest->data[0];
    size_t size = (size_t)rest->data[1] << 8 | rest->data[2];
    *rest = bytes_from(*rest, PIECE_HEAD_BYTES);
    Bytes piece = {rest->data, size < rest->size ? size : rest->size};
    *rest = bytes_from(*rest, piece.size);
    if (how & PIECE_UNFRAMED) {
        buffer_append(out, piece);
    } else {
        size_t start = frame_begin(out);
        buffer_append(out, piece);
        frame_end(out, start);
    }
    return how;
}

// A connection with no viewer behind it.
static void send_piece(VirtualWorld *world, VirtualLink **link, Bytes bytes) {
    if (*link && (*link)->peer.state == PEER_CLOSED) {
        (*link)->has_client = false;
        *link = NULL;
    }
    if (!*link) {
        *link = virtual_link_open(world, &(OriginName){.text = ADDRESS_MARKER "0"});
    }
    buffer_append(&(*link)->up.bytes, bytes);
}

static void fuzz_server(Bytes rest) {
    VirtualWorld world;
    virtual_init(&world, 1);
    world.settings.grace_ms = world.settings.sleep_ms = MS_PER_SECOND;
    virtual_start(&world);
    VirtualClient *bystander = virtual_client_create(&world, "");
    virtual_client_join(bystander, JOIN_OPEN, FUZZED_ROOM, "Ann");
    virtual_run(&world, 2 * VIRTUAL_STEP_MS);
    VirtualLink *links[PIECE_LINK + 1] = {0};
    Buffer bytes = {0};
    for (int32_t i = 0; i < PIECES_MAX && rest.size >= PIECE_HEAD_BYTES; i++) {
        bytes.count = 0;
        uint8_t how = take_piece(&rest, &bytes);
        send_piece(&world, &links[how & PIECE_LINK], buffer_bytes(&bytes));
        virtual_run(&world, how & PIECE_THEN_WAIT ? MS_PER_SECOND / 2 : 1);
        if (how == PIECE_THEN_RESTART) {
            virtual_stop(&world);
            virtual_start(&world);
        }
    }
    // Whatever others send, the server says nothing that an honest viewer cannot follow.
    assert(bystander->viewer.checksum_mismatches == 0);
    assert(bystander->viewer.close_reason != CLOSE_BAD_SERVER);
    assert(!strstr(buffer_text(&world.log), "journal_set_aside"));
    ARRAY_FREE(&bytes);
    virtual_deinit(&world);
}

// Uses the view as a client would, which trusts that it has been checked.
static void on_event(Viewer *viewer, const ViewerEvent *event) {
    if (event->kind != VIEWER_FULL && event->kind != VIEWER_SNAPSHOT) {
        return;
    }
    const View *view = &viewer->view;
    ROWS_EACH (enemy, &view->enemies) {
        enemy_point(viewer->content, enemy, view->tick);
    }
    name_text(&view->names[view->match.host]);
    if (event->kind == VIEWER_FULL && viewer->welcome.seat != NO_SEAT) {
        Bot *bot = bot_create(STRATEGY_EXPERT, viewer->content, viewer->welcome.seat, 1);
        Command command = {.kind = COMMAND_PAUSE};
        bot_decide(bot, view, &command);
        viewer_command(viewer, command);
        bot_destroy(bot);
    }
}

static void fuzz_viewer(Bytes rest) {
    Viewer viewer;
    viewer_init(&viewer, on_event, "");
    viewer_join(&viewer, &(Join){JOIN_OPEN, .room = FUZZED_ROOM});
    Buffer bytes = {0};
    for (uint64_t now_ms = 0; rest.size >= PIECE_HEAD_BYTES; now_ms += MS_PER_SECOND / 2) {
        if (!viewer.connected) {
            viewer_connect(&viewer, now_ms);
        }
        bytes.count = 0;
        take_piece(&rest, &bytes);
        if (viewer_receive(&viewer, buffer_bytes(&bytes), now_ms)) {
            viewer_keep_alive(&viewer, now_ms);
        }
    }
    ARRAY_FREE(&bytes);
    viewer_deinit(&viewer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0) {
        (data[0] % 2 == TO_SERVER ? fuzz_server : fuzz_viewer)((Bytes){data + 1, size - 1});
    }
    return 0;
}
