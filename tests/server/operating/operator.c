// The operator's calls, and guests on bare sockets.
#include "tests/server/operating/operator.h"

#include <arpa/inet.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/io/admin/socket.h"

json_t *operator_status(void) {
    Program status = ADMIN(0, "status", "--json");
    return program_json(&status);
}

bool operator_call(const char *request) {
    Buffer answer = {0};
    Errors errors = {0};
    bool answered =
        admin_socket_call(scratch_path("state"), bytes_of_text(request), &answer, &errors) &&
        answer.count > 0;
    errors_deinit(&errors);
    ARRAY_FREE(&answer);
    return answered;
}

int operator_dial(void) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    cr_assert(TEXT_COPY(address.sun_path, scratch_path("state/admin.sock")));
    int line = socket(AF_UNIX, SOCK_STREAM, 0);
    cr_assert_eq(connect(line, (struct sockaddr *)&address, sizeof address), 0);
    return line;
}

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    cr_assert_not_null(text, "no text '%s'", key);
    return text;
}

int64_t number_at(const json_t *object, const char *key) {
    cr_assert(json_is_integer(json_object_get(object, key)), "no number '%s'", key);
    return json_integer_value(json_object_get(object, key));
}

int guest_knock(const TestServer *server, const char *from, const char *room, const char *name) {
    struct sockaddr_in here = {AF_INET, .sin_addr.s_addr = inet_addr(from)};
    struct sockaddr_in there = {AF_INET, htons(server->address.port),
                                .sin_addr.s_addr = inet_addr(server->address.host)};
    int guest = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert_eq(bind(guest, (struct sockaddr *)&here, sizeof here), 0);
    cr_assert_eq(connect(guest, (struct sockaddr *)&there, sizeof there), 0);
    Request join = {REQUEST_JOIN, .join = {JOIN_OPEN, .token = token_draw()}};
    TEXT_COPY(join.join.room, room);
    TEXT_COPY(join.join.name, name);
    Buffer out = {0};
    request_write(&(Request){REQUEST_HELLO, .hello.version = PROTOCOL_VERSION}, &out);
    request_write(&join, &out);
    cr_assert_eq(write(guest, out.items, out.count), (ssize_t)out.count);
    ARRAY_FREE(&out);
    return guest;
}

static void read_message(int guest, Message *message) {
    uint8_t head[FRAME_HEAD_BYTES];
    cr_assert_eq(recv(guest, head, sizeof head, MSG_WAITALL), (ssize_t)sizeof head);
    size_t size = bytes_read_be32(head);
    uint8_t *body = NEW_ARRAY(uint8_t, size);
    Decoder decoder = {0};
    cr_assert_eq(recv(guest, body, size, MSG_WAITALL), (ssize_t)size);
    cr_assert(message_read((Bytes){body, size}, &decoder, message));
    ARRAY_FREE(&decoder);
    free(body);
}

const char *guest_fate(int guest) {
    Message message;
    do {
        read_message(guest, &message);
    } while (message.kind != MESSAGE_WELCOME && message.kind != MESSAGE_CLOSE);
    if (message.kind == MESSAGE_WELCOME) {
        return "welcome";
    }
    shutdown(guest, SHUT_WR);
    return CLOSE_TEXTS[message.close.reason].name;
}

int guest_join(const TestServer *server, const char *from, const char *room, const char *name) {
    int guest = guest_knock(server, from, room, name);
    cr_assert_str_eq(guest_fate(guest), "welcome");
    return guest;
}

const char *guest_try(const TestServer *server, const char *from, const char *room) {
    int guest = guest_knock(server, from, room, "Guest");
    const char *fate = guest_fate(guest);
    close(guest);
    return fate;
}
