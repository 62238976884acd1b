// What a server of the test's own is told, and what that is worth on a real one.
#include "common/base/text.h"
#include "common/net/link.h"
#include "server/io/certificate.h"
#include "tests/server/tls/rig.h"

SUITE(tls_secrets);

#define PASSWORD "marker-password"
static const Token TOKEN = {"marker-token-16b"};

// Takes one connection, and keeps what it says.
typedef struct {
    uv_tcp_t tcp;
    Link link;
    Certificate certificate;
    const Message *refusal; // If set, it is sent in the clear instead of a handshake.
    Buffer heard;
    bool secured;
    bool closed;
} Mock;

static void on_received(Link *link, Bytes bytes) {
    buffer_append(&CONTAINER_OF(link, Mock, link)->heard, bytes);
}

static void on_closed(Link *link) {
    CONTAINER_OF(link, Mock, link)->closed = true;
}

static void on_secured(Link *link) {
    CONTAINER_OF(link, Mock, link)->secured = true;
}

static void on_connection(uv_stream_t *stream, int status) {
    static const LinkEvents EVENTS = {on_received, on_closed, on_secured};
    Mock *mock = CONTAINER_OF(stream, Mock, tcp);
    link_init(&mock->link, stream->loop, &EVENTS);
    cr_assert(status == 0 && uv_accept(stream, (uv_stream_t *)&mock->link.tcp) == 0);
    uv_close((uv_handle_t *)stream, NULL);
    link_start(&mock->link);
    if (mock->refusal) {
        Buffer frame = {0};
        message_write(mock->refusal, &frame);
        link_send(&mock->link, buffer_bytes(&frame));
        ARRAY_FREE(&frame);
    } else {
        link_secure(&mock->link, tls_accept(mock->certificate.context), (Bytes){0});
    }
}

static SessionOptions mock_start(Mock *mock) {
    *mock = (Mock){0};
    cr_assert(certificate_load(&mock->certificate, &(TlsOptions){.offered = true},
                               scratch_path("."), &(Errors){0}));
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    uv_tcp_init(uv_default_loop(), &mock->tcp);
    uv_tcp_bind(&mock->tcp, (struct sockaddr *)&address, 0);
    cr_assert_eq(uv_listen((uv_stream_t *)&mock->tcp, 1, on_connection), 0);
    uv_tcp_getsockname(&mock->tcp, (struct sockaddr *)&address, &(int){sizeof address});
    SessionOptions options =
        secure_options(&(TestServer){.address = address_of_socket((struct sockaddr *)&address)});
    options.password = PASSWORD;
    return options;
}

static void mock_stop(Mock *mock) {
    LOOP_UNTIL(mock->closed);
    certificate_deinit(&mock->certificate);
    ARRAY_FREE(&mock->heard);
}

static Request take_request(Bytes *heard) {
    FrameReader frames = {0};
    Bytes body;
    Request request;
    cr_assert(frame_read(&frames, heard, CLIENT_FRAME_BYTES_MAX, &body) == FRAME_WHOLE &&
              request_read(body, &request));
    return request;
}

static bool holds_marker(Bytes bytes) {
    return memmem(bytes.data, bytes.size, "marker", strlen("marker"));
}

Test(tls_secrets, what_one_server_is_told_opens_nothing_on_another) {
    const char *config = scratch_file("server.ini", "password = " PASSWORD "\n");
    TestServer server = test_server_start(WORDS(QUICK_SERVER, "--config", config));
    SessionOptions real = secure_options(&server);
    real.password = PASSWORD;
    TestClient client;
    client_visit(&client, real, join_of(JOIN_OPEN, "harbour", TOKEN));
    assert_in_room(&client);

    Mock mock;
    TestClient visitor;
    SessionOptions other = mock_start(&mock);
    test_client_open(&visitor, &other);
    Join join = join_of(JOIN_RETURN, "harbour", TOKEN);
    viewer_join(&visitor.session.viewer, &join);
    LOOP_UNTIL(mock.heard.count > 0);
    test_client_request(&visitor, &(Request){REQUEST_REPLAY, .replay.token = TOKEN});
    test_client_close(&visitor);
    LOOP_UNTIL(mock.closed);
    Bytes heard = buffer_bytes(&mock.heard);
    cr_assert_not(holds_marker(heard));
    Request hello = take_request(&heard);
    Request stolen = take_request(&heard);
    mock_stop(&mock);

    RawPeer peer = raw_secure(&server);
    raw_join(&peer, hello.hello.password, stolen.join);
    raw_expect_close(&peer, CLOSE_PASSWORD);
    peer = raw_plain(&server);
    raw_join(&peer, PASSWORD, stolen.join);
    raw_expect_close(&peer, CLOSE_SEAT_LOST);

    // The token that this server was sent does take the seat.
    join.token = token_for_server(&TOKEN, &client.session.pin.identity);
    peer = raw_plain(&server);
    raw_join(&peer, PASSWORD, join);
    cr_assert_eq(raw_await(&peer, MESSAGE_WELCOME).welcome.seat, 0);
    raw_close(&peer);

    test_client_close(&client);
    test_server_stop(&server);
    const char *log = program_err(&server.program);
    assert_contains(log, "player_joined");
    cr_assert(!holds_marker(bytes_of_text(log)) && !strstr(log, hello.hello.password));
}

Test(tls_secrets, nothing_is_sent_to_a_certificate_that_is_not_accepted) {
    Mock mock;
    SessionOptions options = mock_start(&mock);
    Fingerprint other = fingerprint_of_digest((uint8_t[DIGEST_BYTES]){1});
    cr_assert(pins_save(pins_path(), &options.address, &(Pin){other, other}, &(Errors){0}));
    TestClient client;
    client_visit(&client, options, join_of(JOIN_OPEN, "harbour", TOKEN));
    assert_ended(&client, CLOSE_PIN_CHANGED);
    test_client_close(&client);
    LOOP_UNTIL(mock.closed);
    cr_assert(mock.secured && mock.heard.count == 0);
    mock_stop(&mock);
}

Test(tls_secrets, a_refusal_in_the_clear_cannot_lose_a_seat_or_show_a_text) {
    static const CloseReason SENT[] = {CLOSE_SEAT_LOST, CLOSE_BANNED};
    static const CloseReason BELIEVED[] = {CLOSE_UNREACHABLE, CLOSE_BANNED};
    for (size_t i = 0; i < COUNT_OF(SENT); i++) {
        Mock mock;
        SessionOptions options = mock_start(&mock);
        mock.refusal = &(Message){MESSAGE_CLOSE, .close = {SENT[i], "forged"}};
        TestClient client;
        client_visit(&client, options, join_of(JOIN_OPEN, "harbour", TOKEN));
        assert_ended(&client, BELIEVED[i]);
        cr_assert_null(strstr(client.session.viewer.close_text, "forged"));
        test_client_close(&client);
        LOOP_UNTIL(mock.closed);
        cr_assert_not(holds_marker(buffer_bytes(&mock.heard)));
        mock_stop(&mock);
    }
}

Test(tls_secrets, a_handshake_that_waited_too_long_is_tried_again) {
    Mock mock;
    SessionOptions options = mock_start(&mock);
    mock.refusal = &(Message){MESSAGE_CLOSE, .close.reason = CLOSE_TOO_SLOW};
    TestClient client;
    test_client_open(&client, &options);
    Join join = join_of(JOIN_QUICK, "", TOKEN);
    viewer_join(&client.session.viewer, &join);
    LOOP_UNTIL(client.session.viewer.close_reason != CLOSE_GOODBYE);
    cr_assert_eq(client.session.state, SESSION_CONNECTING);
    test_client_close(&client);
    mock_stop(&mock);
}
