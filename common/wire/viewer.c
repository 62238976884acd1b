// The viewer's side of the protocol.
#include "common/wire/viewer.h"

#include "common/base/number.h"
#include "common/base/text.h"

void viewer_init(Viewer *viewer, ViewerListener *listener, const char *password) {
    *viewer = (Viewer){.listener = listener, .welcome.seat = NO_SEAT, .map_index = -1};
    TEXT_COPY(viewer->password, password);
}

void viewer_deinit(Viewer *viewer) {
    content_release(viewer->content);
    view_clear(&viewer->view);
    frame_reader_reset(&viewer->frames);
    ARRAY_FREE(&viewer->maps);
    ARRAY_FREE(&viewer->pending);
    ARRAY_FREE(&viewer->outbox);
    ARRAY_FREE(&viewer->decoder);
}

void viewer_request(Viewer *viewer, const Request *request) {
    if (viewer->connected) {
        Request sent = *request;
        if (viewer->disguise) {
            viewer->disguise(viewer, &sent);
        }
        request_write(&sent, &viewer->outbox);
    }
}

static void send_join(Viewer *viewer) {
    if (viewer->wants_room) {
        viewer_request(viewer, &(Request){REQUEST_JOIN, .join = viewer->join});
    }
}

static void send_command(Viewer *viewer, const PendingCommand *pending) {
    viewer_request(viewer,
                   &(Request){REQUEST_COMMAND, .command = {pending->number, pending->command}});
}

void viewer_connect(Viewer *viewer, uint64_t now_ms) {
    viewer->connected = true;
    viewer->in_room = false;
    viewer->frame_bytes = 0;
    viewer->heard_ms = viewer->acknowledged_ms = now_ms;
    frame_reader_reset(&viewer->frames);
    Request hello = {REQUEST_HELLO, .hello.version = PROTOCOL_VERSION};
    TEXT_COPY(hello.hello.password, viewer->password);
    viewer_request(viewer, &hello);
    send_join(viewer);
}

void viewer_disconnect(Viewer *viewer, CloseReason reason, const char *text) {
    viewer->connected = viewer->in_room = false;
    viewer->outbox.count = 0;
    viewer->close_reason = reason;
    TEXT_COPY(viewer->close_text, text);
}

bool viewer_wants_to_return(const Viewer *viewer) {
    return viewer->wants_room && !viewer->leaving && CLOSE_TEXTS[viewer->close_reason].passing;
}

void viewer_join(Viewer *viewer, const Join *join) {
    viewer->wants_room = true;
    viewer->join = *join;
    send_join(viewer);
}

bool viewer_command(Viewer *viewer, Command command) {
    if (viewer->welcome.seat == NO_SEAT || viewer->pending.count == COMMANDS_UNANSWERED_MAX ||
        viewer->last_number == INT32_MAX) {
        return false;
    }
    PendingCommand pending = {++viewer->last_number, command};
    ARRAY_PUSH(&viewer->pending, pending);
    if (viewer->in_room) {
        send_command(viewer, &pending);
    }
    return true;
}

void viewer_leave(Viewer *viewer) {
    viewer->leaving = true;
    viewer_request(viewer, &(Request){.kind = REQUEST_LEAVE});
}

static void acknowledge_if(Viewer *viewer, uint64_t now_ms, uint64_t interval_ms) {
    if (now_ms - viewer->acknowledged_ms >= interval_ms) {
        bool wants_answer = now_ms - viewer->heard_ms > 3 * ACKNOWLEDGE_INTERVAL_MS;
        viewer_request(viewer, &(Request){REQUEST_ACKNOWLEDGE,
                                          .acknowledge = {viewer->frame_bytes, wants_answer}});
        viewer->acknowledged_ms = now_ms;
    }
}

bool viewer_keep_alive(Viewer *viewer, uint64_t now_ms) {
    if (now_ms - viewer->heard_ms > VIEWER_SILENCE_MS_MAX) {
        viewer_disconnect(viewer, CLOSE_LOST, "the server has stopped answering");
    }
    acknowledge_if(viewer, now_ms, ACKNOWLEDGE_INTERVAL_MS * 3 / 2);
    return viewer->connected;
}

static void tell(Viewer *viewer, ViewerEventKind kind, const Message *message) {
    viewer->listener(viewer, &(ViewerEvent){.kind = kind, .message = message});
}

static void sanitise(char *text, size_t size) {
    char *clean = text_sanitise(bytes_of_text(text));
    text_copy(text, size, clean ? clean : "");
    free(clean);
}

#define SANITISE(array) sanitise(array, sizeof(array))

static void answer_oldest(Viewer *viewer, Refusal refusal, const Message *message) {
    Command command = viewer->pending.items[0].command;
    ARRAY_REMOVE(&viewer->pending, 0, 1);
    viewer->listener(viewer, &(ViewerEvent){VIEWER_ANSWER, message, command, refusal});
}

// Numbers rise within one seat, so another seat could not tell which of these were taken before.
static void refuse_pending(Viewer *viewer) {
    for (size_t left = viewer->pending.count; left > 0; left--) {
        Message answer = {MESSAGE_ANSWER,
                          .answer = {viewer->pending.items[0].number, REFUSAL_NOT_SEATED}};
        answer_oldest(viewer, REFUSAL_NOT_SEATED, &answer);
    }
}

static bool take_welcome(Viewer *viewer, Message *message) {
    Welcome *welcome = &message->welcome;
    // A connection has one welcome, and its id becomes a file's name when the replay is fetched.
    if (viewer->in_room || welcome->match[strspn(welcome->match, "0123456789abcdef-")] != '\0') {
        return false;
    }
    if (welcome->seat != viewer->welcome.seat ||
        !text_equal(welcome->match, viewer->welcome.match)) {
        refuse_pending(viewer);
    }
    SANITISE(welcome->room);
    SANITISE(welcome->invite);
    viewer->welcome = *welcome;
    viewer->was_welcomed = true;
    viewer->maps.count = 0;
    viewer->last_number = max32(viewer->last_number, welcome->last_command);
    viewer->join.intent = welcome->seat == NO_SEAT ? JOIN_SPECTATE : JOIN_RETURN;
    TEXT_COPY(viewer->join.room, welcome->invite[0] ? welcome->invite : welcome->room);
    tell(viewer, VIEWER_MESSAGE, message);
    return true;
}

static bool take_map(Viewer *viewer, Message *message) {
    MapOffer offer;
    SANITISE(message->map);
    TEXT_COPY(offer.name, message->map);
    ARRAY_PUSH(&viewer->maps, offer);
    return viewer->maps.count <= MAPS_OFFERED_MAX;
}

static bool take_content(Viewer *viewer, Message *message) {
    bool offered = (size_t)message->content.map_index < viewer->maps.count;
    viewer->map_index = offered ? message->content.map_index : -1;
    Content *known = viewer->content;
    if (known && content_has_texts(known, message->content.units, message->content.waves,
                                   message->content.map)) {
        return true;
    }
    Errors errors = {0};
    Content *content = content_read_texts(message->content.units, message->content.waves,
                                          message->content.map, &errors);
    errors_deinit(&errors);
    if (!content || !viewer->was_welcomed) {
        content_release(content);
        return false;
    }
    viewer->content = content;
    view_clear(&viewer->view);
    tell(viewer, VIEWER_CONTENT, message);
    content_release(known);
    return true;
}

static bool take_full(Viewer *viewer, Message *message) {
    view_clear(&viewer->view);
    if (!viewer->content || !view_apply(&viewer->view, viewer->content, message->changes)) {
        return false;
    }
    if (!viewer->in_room) {
        viewer->in_room = true;
        ARRAY_EACH (pending, &viewer->pending) {
            send_command(viewer, pending);
        }
    }
    tell(viewer, VIEWER_FULL, message);
    return true;
}

static bool take_snapshot(Viewer *viewer, Message *message) {
    if (!viewer->in_room || !view_apply(&viewer->view, viewer->content, message->changes)) {
        return false;
    }
    tell(viewer, VIEWER_SNAPSHOT, message);
    return true;
}

static bool take_checksum(Viewer *viewer, Message *message) {
    if (view_checksum(&viewer->view) == message->checksum) {
        viewer->checksums_matched++;
    } else {
        // A new connection brings a full snapshot.
        viewer->checksum_mismatches++;
        viewer_disconnect(viewer, CLOSE_LOST, "the view differs from the server's");
    }
    return true;
}

static bool take_answer(Viewer *viewer, Message *message) {
    if (viewer->pending.count == 0 || viewer->pending.items[0].number != message->answer.number) {
        return false;
    }
    answer_oldest(viewer, message->answer.refusal, message);
    return true;
}

static bool take_close(Viewer *viewer, Message *message) {
    SANITISE(message->close.text);
    viewer_disconnect(viewer, message->close.reason, message->close.text);
    return true;
}

static bool pass_on(Viewer *viewer, Message *message) {
    if (message->kind == MESSAGE_CHAT) {
        SANITISE(message->chat);
    } else if (message->kind == MESSAGE_NOTICE) {
        SANITISE(message->notice.text);
    } else if (message->kind == MESSAGE_ROOM) {
        SANITISE(message->room.name);
        SANITISE(message->room.map);
    } else if (message->kind == MESSAGE_CURSOR &&
               (!viewer->content ||
                (size_t)message->cursor.ghost >= viewer->content->allies.count)) {
        message->cursor.ghost = NO_KIND;
    }
    if (message->kind != MESSAGE_ALIVE) {
        tell(viewer, VIEWER_MESSAGE, message);
    }
    return true;
}

// Each returns whether the message made sense. The kinds without a row are passed on.
static bool (*const TAKERS[MESSAGE_COUNT])(Viewer *viewer, Message *message) = {
    [MESSAGE_SNAPSHOT] = take_snapshot, [MESSAGE_FULL] = take_full,
    [MESSAGE_CHECKSUM] = take_checksum, [MESSAGE_ANSWER] = take_answer,
    [MESSAGE_WELCOME] = take_welcome,   [MESSAGE_MAP] = take_map,
    [MESSAGE_CONTENT] = take_content,   [MESSAGE_CLOSE] = take_close,
};

static bool take_frame(Viewer *viewer, Bytes body) {
    viewer->frame_bytes += FRAME_HEAD_BYTES + body.size;
    Message message;
    return message_read(body, &viewer->decoder, &message) &&
           (TAKERS[message.kind] ? TAKERS[message.kind] : pass_on)(viewer, &message);
}

bool viewer_receive(Viewer *viewer, Bytes bytes, uint64_t now_ms) {
    viewer->heard_ms = now_ms;
    viewer->bytes_received += bytes.size;
    while (viewer->connected) {
        Bytes body;
        FrameResult result = frame_read(&viewer->frames, &bytes, SERVER_FRAME_BYTES_MAX, &body);
        if (result == FRAME_WANTING) {
            break;
        }
        if (result == FRAME_TOO_LARGE || !take_frame(viewer, body)) {
            viewer_disconnect(viewer, CLOSE_BAD_SERVER, "");
        }
    }
    // Now and not on a timer: those that one write prompts then arrive together, and wake the
    // server once.
    acknowledge_if(viewer, now_ms, ACKNOWLEDGE_INTERVAL_MS);
    return viewer->connected;
}
