// Which certificates a session accepts, and what becomes of its seat when they change.
#include "common/base/text.h"
#include "tests/server/tls/rig.h"

SUITE(tls_trust);

// A match that has begun, so that it outlives a restart.
static void take_seat(TestClient *client, SessionOptions options) {
    client_visit(client, options, join_of(JOIN_OPEN, "harbour", token_draw()));
    assert_in_room(client);
    cr_assert_eq(test_client_command(client, (Command){.kind = COMMAND_START}), REFUSAL_NONE);
}

static void restart(TestServer *server, const TestClient *client, const char *const *options) {
    test_server_stop(server);
    LOOP_UNTIL(!client->session.viewer.in_room);
    test_server_restart(server, options);
}

static void assert_back_in_seat(const TestClient *client) {
    assert_in_room(client);
    cr_assert_eq(client->session.viewer.welcome.seat, 0);
    cr_assert_eq(client->session.viewer.welcome.last_command, 1);
}

Test(tls_trust, a_changed_pin_stops_the_session_until_it_is_accepted) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    Fingerprint first = printed_fingerprint(&server);
    TestClient client;
    take_seat(&client, secure_options(&server));
    assert_contains(file_text(pins_path()), first.text);
    restart(&server, &client, WORDS(QUICK_SERVER));
    assert_back_in_seat(&client);

    certificate_make("new");
    restart(&server, &client, WORDS(QUICK_SERVER, SHOWING("new")));
    Fingerprint second = printed_fingerprint(&server);
    assert_ended(&client, CLOSE_PIN_CHANGED);
    cr_assert_str_eq(client.session.pin.certificate.text, first.text);
    cr_assert_str_eq(client.session.certificate.text, second.text);
    cr_assert_null(strstr(file_text(pins_path()), second.text));

    cr_assert(session_accept_certificate(&client.session, &(Errors){0}));
    assert_back_in_seat(&client);
    assert_contains(file_text(pins_path()), second.text);
    test_client_close(&client);
    test_server_stop(&server);
}

static void renew_and_then_fall_back(const char *host, const char *alternative_name) {
    authority_make();
    certificate_issue("first", alternative_name);
    certificate_issue("renewed", alternative_name);
    certificate_issue("another", "DNS:another.invalid,IP:127.0.0.2");
    certificate_make("own");
    TestServer server = test_server_start(WORDS(QUICK_SERVER, SHOWING("first")));
    SessionOptions options = secure_options(&server);
    TEXT_COPY(options.address.host, host);
    TestClient client;
    take_seat(&client, options);
    restart(&server, &client, WORDS(QUICK_SERVER, SHOWING("renewed")));
    assert_back_in_seat(&client);

    restart(&server, &client, WORDS(QUICK_SERVER, SHOWING("own")));
    assert_ended(&client, CLOSE_PIN_CHANGED);
    test_client_close(&client);

    test_server_stop(&server);
    test_server_restart(&server, WORDS(QUICK_SERVER, SHOWING("another")));
    client_visit(&client, options, join_of(JOIN_QUICK, "", token_draw()));
    assert_ended(&client, CLOSE_PIN_CHANGED);
    test_client_close(&client);
    test_server_stop(&server);
}

Test(tls_trust, only_an_authority_renews_a_name_silently) {
    renew_and_then_fall_back("localhost", "DNS:localhost");
}

Test(tls_trust, only_an_authority_renews_an_address_silently) {
    renew_and_then_fall_back("127.0.0.1", "IP:127.0.0.1");
}

Test(tls_trust, a_seat_is_found_again_on_another_port) {
    for (int tls = false; tls <= true; tls++) {
        Token token = token_draw();
        for (int start = 0; start < 2; start++) {
            TestServer server = test_server_start(WORDS(QUICK_SERVER));
            SessionOptions options = secure_options(&server);
            options.tls = tls;
            TestClient client;
            client_visit(&client, options,
                         join_of(start == 0 ? JOIN_OPEN : JOIN_RETURN, tls ? "a" : "b", token));
            assert_in_room(&client);
            test_client_command(&client, (Command){.kind = COMMAND_START});
            test_client_close(&client);
            test_server_stop(&server);
        }
    }
}

Test(tls_trust, bots_name_both_fingerprints_and_the_line_to_change) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    const char *const *bots = WORDS("breakwater-server", "bots", "--connect", server.connect.text,
                                    "--tls", "--speed", "1000");
    program_run(0, bots);
    Fingerprint first = printed_fingerprint(&server);
    test_server_stop(&server);
    certificate_make("new");
    test_server_restart(&server, WORDS(QUICK_SERVER, SHOWING("new")));
    Program refused = program_run(1, bots);
    assert_contains(program_err(&refused), "breakwater/known_servers:3: ");
    assert_contains(program_err(&refused), first.text);
    assert_contains(program_err(&refused), printed_fingerprint(&server).text);
    test_server_stop(&server);
}

Test(tls_trust, a_damaged_file_of_pins_is_no_first_use) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    scratch_file("pins/known_servers", "\nexample.org 12ab\n");
    TestClient client;
    client_visit(&client, secure_options(&server), join_of(JOIN_QUICK, "", token_draw()));
    assert_ended(&client, CLOSE_UNREACHABLE);
    assert_contains(client.session.viewer.close_text, "known_servers:2: expected HOST:PORT");
    cr_assert_str_eq(file_text(pins_path()), "\nexample.org 12ab\n");
    test_client_close(&client);
    test_server_stop(&server);
}

Test(tls_trust, one_who_leaves_while_connecting_does_not_join) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    SessionOptions options = secure_options(&server);
    Join join = join_of(JOIN_QUICK, "", token_draw());
    TestClient client;
    test_client_open(&client, &options);
    viewer_join(&client.session.viewer, &join);
    viewer_leave(&client.session.viewer);
    assert_ended(&client, CLOSE_GOODBYE);
    test_client_close(&client);
    test_server_stop(&server);
}
