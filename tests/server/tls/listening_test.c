// Who gets in, by which address, and with which certificate.
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/host.h"
#include "server/io/config.h"
#include "tests/server/tls/rig.h"

SUITE(tls_listening);

Test(tls_listening, bots_play_a_match_over_tls) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER, "--tls"));
    Program bots =
        program_run(0, WORDS("breakwater-server", "bots", "--connect", server.connect.text, "--tls",
                             "--clients", "3", "--speed", "100"));
    assert_contains(program_out(&bots), "victory at wave 5\n3 connected");
    test_server_stop(&server);
    test_server_verify(&server, 1);
}

Test(tls_listening, plain_and_tls_share_a_port_and_a_room) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    TestClient plain;
    TestClient secure;
    test_client_join(&plain, &server, JOIN_OPEN, "harbour", "Bob");
    client_visit(&secure, secure_options(&server), join_of(JOIN_EXISTING, "harbour", token_draw()));
    assert_in_room(&secure);
    cr_assert_str_empty(plain.session.certificate.text);
    cr_assert_str_eq(secure.session.certificate.text, printed_fingerprint(&server).text);
    test_client_request(&secure, &(Request){REQUEST_CHAT, .chat = "ahoy"});
    LOOP_UNTIL(plain.messages[MESSAGE_CHAT] == 1);
    test_client_close(&plain);
    test_client_close(&secure);
    test_server_stop(&server);
}

Test(tls_listening, a_plain_peer_is_refused_before_its_hello_is_read) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER, "--tls"));
    RawPeer peer = raw_plain(&server);
    raw_write(&peer, (Bytes){(const uint8_t[]){0}, 1});
    raw_expect_close(&peer, CLOSE_NEEDS_TLS);
    Program bots =
        program_run(1, WORDS("breakwater-server", "bots", "--connect", server.connect.text));
    assert_contains(program_err(&bots), CLOSE_TEXTS[CLOSE_NEEDS_TLS].reason);
    test_server_stop(&server);
}

// No socket is opened: these are only values.
Test(tls_listening, only_loopback_may_be_plain) {
    static const struct {
        const char *host;
        bool plain;
    } PEERS[] = {{"127.0.0.1", true},         {"127.9.9.9", true},    {"::1", true},
                 {"::ffff:127.0.0.1", true},  {"192.0.2.7", false},   {"2001:db8::1", false},
                 {"::ffff:192.0.2.7", false}, {"::127.0.0.1", false}, {"127::1", false}};
    for (size_t i = 0; i < COUNT_OF(PEERS); i++) {
        struct sockaddr_storage peer;
        cr_assert(uv_ip4_addr(PEERS[i].host, 1, (struct sockaddr_in *)&peer) == 0 ||
                  uv_ip6_addr(PEERS[i].host, 1, (struct sockaddr_in6 *)&peer) == 0);
        cr_assert_eq(listener_admits_plain(&(Listener){0}, (struct sockaddr *)&peer),
                     PEERS[i].plain, "%s", PEERS[i].host);
    }
}

Test(tls_listening, the_default_is_every_address_with_a_certificate) {
    Config config;
    char *words[] = {"serve", NULL};
    cr_assert(config_load(&config, (Arguments){words + 1, 0}, &(Errors){0}));
    ServerOptions options = config_server_options(&config);
    cr_assert_str_empty(options.listen.host);
    cr_assert_eq(options.listen.port, DEFAULT_PORT);
    cr_assert(options.tls.offered && !options.tls.required);
}

static bool has_ipv6(void) {
    struct sockaddr_in6 address = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int probe = socket(AF_INET6, SOCK_STREAM, 0);
    bool bound = bind(probe, (struct sockaddr *)&address, sizeof address) == 0;
    close(probe);
    return bound;
}

static void visit_at(const char *listen, const char *host) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER, "--listen", listen));
    SessionOptions options = secure_options(&server);
    TEXT_COPY(options.address.host, host);
    for (int tls = false; tls <= true; tls++) {
        options.tls = tls;
        TestClient client;
        client_visit(&client, options, join_of(JOIN_CREATE, "", token_draw()));
        assert_in_room(&client);
        test_client_close(&client);
    }
    test_server_stop(&server);
}

Test(tls_listening, by_name) {
    visit_at("127.0.0.1:0", "localhost");
    visit_at("localhost:0", "localhost");
}

Test(tls_listening, by_ipv6) {
    if (!has_ipv6()) {
        cr_skip_test("this machine has no IPv6");
    }
    visit_at("[::1]:0", "::1");
}

Test(tls_listening, openssl_connects_with_tls_1_3_only) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    Program modern =
        program_run(0, WORDS("openssl", "s_client", "-connect", server.connect.text, "-brief"));
    assert_contains(program_err(&modern), "Protocol version: TLSv1.3");
    Program old =
        program_run(1, WORDS("openssl", "s_client", "-connect", server.connect.text, "-tls1_2"));
    assert_contains(program_err(&old), "alert protocol version");
    test_server_stop(&server);
}

Test(tls_listening, the_first_start_makes_a_private_certificate_that_is_kept) {
    TestServer server = test_server_start(WORDS(QUICK_SERVER));
    Fingerprint first = printed_fingerprint(&server);
    const char *path = scratch_path("state/" OWN_CERTIFICATE_FILE);
    struct stat status;
    cr_assert(stat(path, &status) == 0 && (status.st_mode & ACCESSPERMS) == FILE_PRIVATE);
    Program x509 =
        program_run(0, WORDS("openssl", "x509", "-in", path, "-noout", "-fingerprint", "-sha256"));
    char digits[3 * DIGEST_BYTES];
    TEXT_COPY(digits, strchr(program_out(&x509), '=') + 1);
    Fingerprint by_openssl;
    cr_assert(fingerprint_parse(digits, &by_openssl));
    cr_assert_str_eq(first.text, by_openssl.text);
    test_server_stop(&server);
    test_server_restart(&server, WORDS(QUICK_SERVER));
    cr_assert_str_eq(printed_fingerprint(&server).text, first.text);
    test_server_stop(&server);
}

#define ASSERT_REFUSED(expected, ...)                                                     \
    do {                                                                                  \
        Program serve =                                                                   \
            program_run(1, WORDS("breakwater-server", "serve", "--listen", "127.0.0.1:0", \
                                 "--state", scratch_path("state"), __VA_ARGS__));         \
        assert_contains(program_err(&serve), expected);                                   \
    } while (false)

Test(tls_listening, a_certificate_that_cannot_be_used_stops_the_start) {
    certificate_make("one");
    certificate_make("two");
    const char *one = scratch_path("one.pem");
    ASSERT_REFUSED("none.pem: cannot read a PEM certificate: No such file", SHOWING("none"));
    ASSERT_REFUSED("one.pem: cannot read the certificate's key", "--certificate", one);
    ASSERT_REFUSED("two.key: cannot read the certificate's key", "--certificate", one, "--key",
                   scratch_path("two.key"));
    ASSERT_REFUSED("two.key: this key needs its certificate", "--key", scratch_path("two.key"));
    program_run(0, WORDS("openssl", "pkey", "-in", scratch_path("one.key"), "-aes128", "-passout",
                         "pass:locked", "-out", scratch_path("locked.key")));
    ASSERT_REFUSED("no passphrase", "--certificate", one, "--key", scratch_path("locked.key"));
    // A new one in its place would alarm every player.
    const char *own = scratch_file("state/" OWN_CERTIFICATE_FILE, "damaged");
    ASSERT_REFUSED("certificate.pem: cannot read a PEM certificate", "--tls");
    cr_assert_str_eq(file_text(own), "damaged");
}

Test(tls_listening, a_session_never_falls_back_to_plain) {
    Errors errors = {0};
    Host *host = host_start(scratch_path("solo"), (PackPaths){.folder = QUICK_PACK}, &errors);
    assert_no_errors(&errors);
    TestClient client;
    client_visit(&client, secure_options(&(TestServer){.address = host_address(host)}),
                 join_of(JOIN_QUICK, "", token_draw()));
    assert_ended(&client, CLOSE_UNREACHABLE);
    assert_contains(client.session.viewer.close_text, "does not speak TLS");
    test_client_close(&client);
    host_stop(host);
}
