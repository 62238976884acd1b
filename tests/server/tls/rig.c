// Certificates from the openssl program, and peers on bare sockets.
#include "tests/server/tls/rig.h"

#include <unistd.h>

#include "common/base/text.h"

Fingerprint printed_fingerprint(const TestServer *server) {
    static const char LABEL[] = "\ncertificate SHA-256 ";
    const char *line;
    WAIT_UNTIL((line = strstr(program_out(&server->program), LABEL)));
    Fingerprint fingerprint;
    TEXT_COPY(fingerprint.text, line + strlen(LABEL));
    return fingerprint;
}

static const char *scratch_named(const char *name, const char *ending) {
    char *file = text_format("%s%s", name, ending);
    const char *path = scratch_path(file);
    free(file);
    return path;
}

#define NEW_CERTIFICATE(name, subject)                                                           \
    "openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", \
        "-subj", subject, "-out", scratch_named(name, ".pem"), "-keyout",                        \
        scratch_named(name, ".key")

void authority_make(void) {
    program_run(0, WORDS(NEW_CERTIFICATE("authority", "/CN=Authority")));
    setenv("SSL_CERT_FILE", scratch_path("authority.pem"), true);
}

void certificate_issue(const char *name, const char *alternative_name) {
    char *extension = text_format("subjectAltName=%s", alternative_name);
    program_run(0, WORDS(NEW_CERTIFICATE(name, "/CN=Issued"), "-addext", extension, "-CA",
                         scratch_path("authority.pem"), "-CAkey", scratch_path("authority.key")));
    free(extension);
}

void certificate_make(const char *name) {
    program_run(0, WORDS(NEW_CERTIFICATE(name, "/CN=localhost"), "-addext",
                         "subjectAltName=DNS:localhost,IP:127.0.0.1"));
}

const char *pins_path(void) {
    return scratch_path("pins/known_servers");
}

SessionOptions secure_options(const TestServer *server) {
    return (SessionOptions){.address = server->address, .tls = true, .pins_path = pins_path()};
}

Join join_of(JoinIntent intent, const char *room, Token token) {
    Join join = {.intent = intent, .name = "Ann", .token = token};
    TEXT_COPY(join.room, room);
    return join;
}

void client_visit(TestClient *client, SessionOptions options, Join join) {
    test_client_open(client, &options);
    viewer_join(&client->session.viewer, &join);
    LOOP_UNTIL(client->session.viewer.in_room || client->session.state == SESSION_ENDED);
}

void assert_in_room(const TestClient *client) {
    const Viewer *viewer = &client->session.viewer;
    LOOP_UNTIL(viewer->in_room || client->session.state == SESSION_ENDED);
    cr_assert(viewer->in_room, "%s: %s", CLOSE_TEXTS[viewer->close_reason].name,
              viewer->close_text);
}

void assert_ended(const TestClient *client, CloseReason reason) {
    const Viewer *viewer = &client->session.viewer;
    LOOP_UNTIL(viewer->in_room || client->session.state == SESSION_ENDED);
    cr_assert_not(viewer->in_room);
    cr_assert_eq(viewer->close_reason, reason, "%s: %s", CLOSE_TEXTS[viewer->close_reason].name,
                 viewer->close_text);
}

RawPeer raw_plain(const TestServer *server) {
    return (RawPeer){.socket = test_server_connect(server)};
}

RawPeer raw_secure(const TestServer *server) {
    RawPeer peer = raw_plain(server);
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    peer.ssl = SSL_new(context);
    SSL_CTX_free(context);
    SSL_set_fd(peer.ssl, peer.socket);
    cr_assert_eq(SSL_connect(peer.ssl), 1);
    return peer;
}

bool raw_write(RawPeer *peer, Bytes bytes) {
    return (peer->ssl ? SSL_write(peer->ssl, bytes.data, (int)bytes.size)
                      : write(peer->socket, bytes.data, bytes.size)) == (ssize_t)bytes.size;
}

bool raw_request(RawPeer *peer, const Request *request) {
    Buffer frame = {0};
    request_write(request, &frame);
    bool sent = raw_write(peer, buffer_bytes(&frame));
    ARRAY_FREE(&frame);
    return sent;
}

static bool read_exactly(RawPeer *peer, size_t size) {
    Buffer *body = &peer->body;
    body->count = 0;
    ARRAY_RESERVE(body, size);
    while (body->count < size) {
        uint8_t *to = body->items + body->count;
        ssize_t got = peer->ssl ? SSL_read(peer->ssl, to, (int)(size - body->count))
                                : read(peer->socket, to, size - body->count);
        if (got <= 0) {
            return false;
        }
        body->count += (size_t)got;
    }
    return true;
}

bool raw_read(RawPeer *peer, Message *message) {
    return read_exactly(peer, FRAME_HEAD_BYTES) && peer->body.items[0] == 0 &&
           read_exactly(peer, bytes_read_be32(peer->body.items)) &&
           message_read(buffer_bytes(&peer->body), &peer->decoder, message);
}

void raw_join(RawPeer *peer, const char *password, Join join) {
    Request hello = {REQUEST_HELLO, .hello.version = PROTOCOL_VERSION};
    TEXT_COPY(hello.hello.password, password);
    cr_assert(raw_request(peer, &hello));
    raw_request(peer, &(Request){REQUEST_JOIN, .join = join});
}

Message raw_await(RawPeer *peer, MessageKind kind) {
    Message message;
    do {
        cr_assert(raw_read(peer, &message), "no message of kind %d came", kind);
    } while (message.kind != kind);
    return message;
}

void raw_expect_close(RawPeer *peer, CloseReason reason) {
    Message message = raw_await(peer, MESSAGE_CLOSE);
    cr_assert_eq(message.close.reason, reason, "%s", message.close.text);
    raw_close(peer);
}

void raw_expect_drop(RawPeer *peer) {
    for (Message message; raw_read(peer, &message);) {
        cr_assert_neq(message.kind, MESSAGE_CLOSE, "%s", message.close.text);
    }
    while (read_exactly(peer, 1)) {
    }
    raw_close(peer);
}

void raw_close(RawPeer *peer) {
    SSL_free(peer->ssl);
    close(peer->socket);
    ARRAY_FREE(&peer->body);
    ARRAY_FREE(&peer->decoder);
}

Buffer client_hello(void) {
    Buffer hello = {0};
    Tls *tls = tls_connect("localhost");
    tls_handshake(tls, NULL, &hello);
    tls_destroy(tls);
    return hello;
}
