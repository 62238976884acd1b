// What a connection that behaves badly can cost the server, and the match beside it.
#include <netinet/tcp.h>
#include <openssl/err.h>

#include "common/base/text.h"
#include "server/io/listener.h"
#include "tests/server/tls/rig.h"

SUITE(tls_bounds);

static void assert_still_serves(TestServer *server) {
    RawPeer peer = raw_secure(server);
    raw_join(&peer, "", join_of(JOIN_CREATE, "", token_draw()));
    raw_await(&peer, MESSAGE_FULL);
    raw_close(&peer);
    test_server_stop(server);
}

Test(tls_bounds, the_hello_deadline_covers_the_handshake) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER, "--hello-timeout", "2"));
    Buffer hello = client_hello();
    RawPeer begun = raw_plain(&server);
    raw_write(&begun, (Bytes){hello.items, hello.count / 2});
    RawPeer answered = raw_plain(&server);
    raw_write(&answered, buffer_bytes(&hello));
    RawPeer secured = raw_secure(&server);
    raw_expect_close(&begun, CLOSE_TOO_SLOW);
    raw_expect_drop(&answered);
    raw_expect_close(&secured, CLOSE_TOO_SLOW);
    ARRAY_FREE(&hello);
    test_server_stop(&server);
}

Test(tls_bounds, an_address_over_its_limit_gets_a_reason_and_no_handshake) {
    TestServer server =
        test_server_start(WORDS(QUICK_SERVER, "--limit-loopback", "--address-connections", "1"));
    RawPeer first = raw_secure(&server);
    TestClient client;
    client_visit(&client, secure_options(&server), join_of(JOIN_QUICK, "", token_draw()));
    assert_ended(&client, CLOSE_TOO_MANY_CONNECTIONS);
    cr_assert_str_empty(client.session.certificate.text);
    test_client_close(&client);
    raw_close(&first);
    test_server_stop(&server);
}

Test(tls_bounds, a_hello_may_come_in_pieces_but_not_without_end) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER, "--hello-timeout", "100"));
    Buffer hello = client_hello();
    RawPeer peer = raw_plain(&server);
    for (size_t i = 0; i < hello.count; i++) {
        raw_write(&peer, (Bytes){hello.items + i, 1});
        pause_ms(i % 32 == 0);
    }
    uint8_t answer = 0;
    cr_assert(recv(peer.socket, &answer, 1, 0) == 1 && answer == TLS_FIRST_BYTE);
    raw_close(&peer);
    ARRAY_FREE(&hello);

    // Full records of a hello that declares 100,000 bytes, which OpenSSL alone would wait for.
    static const uint8_t RECORD[5 + 4096] = {TLS_FIRST_BYTE, 3, 1, 16, 0, 1, 0x01, 0x86, 0xa0};
    peer = raw_plain(&server);
    for (size_t sent = 0; sent <= HANDSHAKE_BYTES_MAX; sent += sizeof RECORD) {
        raw_write(&peer, (Bytes){RECORD, sizeof RECORD});
    }
    raw_expect_drop(&peer);
    assert_still_serves(&server);
}

static bool answers_after_key_updates(RawPeer *peer, int count) {
    for (int i = 0; i < count; i++) {
        SSL_key_update(peer->ssl, SSL_KEY_UPDATE_REQUESTED);
        SSL_do_handshake(peer->ssl);
    }
    Message message;
    return raw_request(peer, &(Request){REQUEST_ACKNOWLEDGE, .acknowledge = {0, true}}) &&
           raw_read(peer, &message) && message.kind == MESSAGE_ALIVE;
}

Test(tls_bounds, key_updates_work_but_are_counted) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    RawPeer peer = raw_secure(&server);
    raw_request(&peer, &(Request){REQUEST_HELLO, .hello.version = PROTOCOL_VERSION});
    cr_assert(answers_after_key_updates(&peer, 3));
    cr_assert_not(answers_after_key_updates(&peer, TLS_HANDSHAKE_MESSAGES_MAX));
    raw_close(&peer);
    assert_still_serves(&server);
}

Test(tls_bounds, bad_bytes_end_only_their_own_connection) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    RawPeer peer = raw_plain(&server);
    raw_write(&peer, bytes_of_text("\x16 is not a handshake"));
    raw_expect_drop(&peer);
    peer = raw_secure(&server);
    raw_write(&peer, bytes_of_text("\xff\xff\xff\xff"));
    raw_expect_close(&peer, CLOSE_TOO_LARGE);
    peer = raw_secure(&server);
    raw_write(&(RawPeer){.socket = peer.socket}, bytes_of_text("this is not a record"));
    raw_expect_drop(&peer);
    assert_still_serves(&server);
}

Test(tls_bounds, an_error_left_on_the_thread_ends_no_connection) {
    Certificate certificate;
    cr_assert(certificate_load(&certificate, &(TlsOptions){.offered = true}, scratch_path("."),
                               &(Errors){0}));
    Tls *ends[] = {tls_connect("localhost"), tls_accept(certificate.context)};
    Buffer said = {0};
    for (int turn = 0; turn < 4; turn++) {
        Buffer heard = said;
        Bytes input = buffer_bytes(&heard);
        said = (Buffer){0};
        ERR_raise(ERR_LIB_PEM, ERR_R_UNSUPPORTED);
        cr_assert_eq(tls_handshake(ends[turn % 2], &input, &said),
                     turn < 2 ? TLS_WANTING : TLS_DONE);
        ARRAY_FREE(&heard);
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        ERR_raise(ERR_LIB_PEM, ERR_R_UNSUPPORTED);
        cr_assert_eq(tls_read(ends[i], NULL, &(uint8_t){0}, &(size_t){1}, &said), TLS_WANTING);
        tls_destroy(ends[i]);
    }
    ARRAY_FREE(&said);
    certificate_deinit(&certificate);
}

Test(tls_bounds, a_match_plays_on_among_resets_a_crowd_and_a_viewer_that_never_reads) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    Program bots =
        program_start(WORDS("breakwater-server", "bots", "--connect", server.connect.text, "--tls",
                            "--room", "harbour", "--speed", "10"));
    WAIT_UNTIL(strstr(program_err(&server.program), "player_joined"));
    RawPeer deaf = raw_secure(&server);
    raw_join(&deaf, "", join_of(JOIN_SPECTATE, "harbour", (Token){0}));
    Buffer hello = client_hello();
    for (int round = 0; round < 10; round++) {
        RawPeer crowd[8];
        for (size_t i = 0; i < COUNT_OF(crowd); i++) {
            crowd[i] = raw_plain(&server);
            raw_write(&crowd[i], buffer_bytes(&hello));
        }
        for (size_t i = 0; i < COUNT_OF(crowd); i++) {
            raw_close(&crowd[i]);
        }
        RawPeer rude = round % 2 ? raw_secure(&server) : raw_plain(&server);
        raw_join(&rude, "", join_of(JOIN_SPECTATE, "harbour", (Token){0}));
        recv(rude.socket, &(char){0}, 1, 0);
        setsockopt(rude.socket, SOL_SOCKET, SO_LINGER, &(struct linger){true, 0},
                   sizeof(struct linger));
        raw_close(&rude);
    }
    ARRAY_FREE(&hello);
    cr_assert_eq(program_wait(&bots), 0, "%s", program_err(&bots));
    assert_contains(program_out(&bots), "victory");
    raw_close(&deaf);
    test_server_stop(&server);
    cr_assert_null(strstr(program_err(&server.program), "player_away"));
    test_server_verify(&server, 1);
}

Test(tls_bounds, stopping_does_not_wait_for_handshakes) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    Buffer hello = client_hello();
    RawPeer crowd[100];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i] = raw_plain(&server);
        raw_write(&crowd[i], buffer_bytes(&hello));
    }
    recv(crowd[0].socket, &(char){0}, 1, 0);
    test_server_stop(&server);
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        raw_close(&crowd[i]);
    }
    ARRAY_FREE(&hello);
}

// Returns the request for the first part of that match's replay.
static Request begin_a_match(RawPeer *peer) {
    Request request = {REQUEST_REPLAY, .replay.token = token_draw()};
    raw_join(peer, "", join_of(JOIN_CREATE, "", request.replay.token));
    TEXT_COPY(request.replay.match, raw_await(peer, MESSAGE_WELCOME).welcome.match);
    raw_request(peer, &(Request){REQUEST_COMMAND, .command = {1, {.kind = COMMAND_START}}});
    raw_await(peer, MESSAGE_ANSWER);
    return request;
}

static void write_many(RawPeer *peer, const Request *request, int count) {
    Buffer frames = {0};
    for (int i = 0; i < count; i++) {
        request_write(request, &frames);
    }
    raw_write(peer, buffer_bytes(&frames));
    ARRAY_FREE(&frames);
}

static void expect_to_be_told_to_read(RawPeer *peer) {
    assert_contains(raw_await(peer, MESSAGE_CLOSE).close.text, "read the parts of a replay");
    raw_close(peer);
}

Test(tls_bounds, four_parts_of_a_replay_may_be_asked_for_at_once) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    RawPeer peer = raw_secure(&server);
    Request request = begin_a_match(&peer);
    for (int part = 0; part < 40; part++) {
        write_many(&peer, &request, part % 4 == 0 ? 4 : 0);
        raw_await(&peer, MESSAGE_REPLAY_PART);
    }
    write_many(&peer, &request, 5);
    expect_to_be_told_to_read(&peer);
    test_server_stop(&server);
}

Test(tls_bounds, parts_of_a_replay_cannot_be_piled_up) {
    TestServer server = test_server_start(WORDS("--pack", "data/pack"));
    RawPeer peer = raw_secure(&server);
    TestClient witness;
    Request request = begin_a_match(&peer);
    test_client_join(&witness, &server, JOIN_CREATE, "", "Bob");
    // Fewer than the burst of frames that is allowed.
    for (int i = 0; i < 900 && !strstr(program_err(&server.program), "too_often"); i++) {
        raw_request(&peer, &request);
        // Once another has been answered, this request has been read too.
        viewer_command(&witness.session.viewer, (Command){.kind = COMMAND_RETRY});
        session_flush(&witness.session);
        while (witness.session.viewer.pending.count > 0) {
            uv_run(uv_default_loop(), UV_RUN_ONCE);
        }
    }
    expect_to_be_told_to_read(&peer);
    test_client_close(&witness);
    test_server_stop(&server);
}

Test(tls_bounds, a_flood_of_requests_is_answered_in_one_send) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    RawPeer peer = raw_secure(&server);
    raw_request(&peer, &(Request){REQUEST_HELLO, .hello.version = PROTOCOL_VERSION});
    // A record for each request, all in one segment.
    setsockopt(peer.socket, IPPROTO_TCP, TCP_CORK, &(int){true}, sizeof(int));
    for (int i = 0; i < 20; i++) {
        raw_request(&peer, &(Request){REQUEST_ACKNOWLEDGE, .acknowledge = {0, true}});
    }
    setsockopt(peer.socket, IPPROTO_TCP, TCP_CORK, &(int){false}, sizeof(int));
    raw_await(&peer, MESSAGE_ALIVE);
    cr_assert_gt(SSL_pending(peer.ssl), 0, "the first answer had a record to itself");
    raw_close(&peer);
    test_server_stop(&server);
}

Test(tls_bounds, the_last_request_counts_when_the_end_of_tls_comes_with_it) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    RawPeer peer = raw_secure(&server);
    begin_a_match(&peer);
    setsockopt(peer.socket, IPPROTO_TCP, TCP_CORK, &(int){true}, sizeof(int));
    raw_request(&peer, &(Request){.kind = REQUEST_LEAVE});
    SSL_shutdown(peer.ssl);
    setsockopt(peer.socket, IPPROTO_TCP, TCP_CORK, &(int){false}, sizeof(int));
    raw_expect_close(&peer, CLOSE_GOODBYE);
    test_server_stop(&server);
}

Test(tls_bounds, those_who_were_refused_and_stay_keep_nobody_out) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER, "--max-connections", "2"));
    RawPeer refused[2 * SPARE_SOCKETS];
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        refused[i] = raw_plain(&server);
        raw_write(&refused[i], bytes_of_text("\xff\xff\xff\xff"));
        raw_await(&refused[i], MESSAGE_CLOSE);
    }
    RawPeer welcome = raw_plain(&server);
    raw_join(&welcome, "", join_of(JOIN_QUICK, "", token_draw()));
    raw_await(&welcome, MESSAGE_FULL);
    raw_close(&welcome);
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        raw_close(&refused[i]);
    }
    test_server_stop(&server);
}
