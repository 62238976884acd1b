// What the tests of TLS share: certificates, and a client that does only what it is told.
#pragma once

#include <openssl/ssl.h>

#include "tests/support/server.h"

#define QUICK_SERVER "--pack", QUICK_PACK, "--max-speed", "1000"

// The one that it printed.
Fingerprint printed_fingerprint(const TestServer *server);

// Makes the authority that this test's process trusts.
void authority_make(void);
// Each makes NAME.pem and NAME.key in the scratch folder. The first is signed by the authority.
void certificate_issue(const char *name, const char *alternative_name);
void certificate_make(const char *name);
#define SHOWING(name) "--certificate", scratch_path(name ".pem"), "--key", scratch_path(name ".key")

// With the test's own file of pins.
SessionOptions secure_options(const TestServer *server);
const char *pins_path(void);
Join join_of(JoinIntent intent, const char *room, Token token);
// Returns once it is in the room or has ended.
void client_visit(TestClient *client, SessionOptions options, Join join);
void assert_in_room(const TestClient *client);
void assert_ended(const TestClient *client, CloseReason reason);

// Blocking.
typedef struct {
    int socket;
    SSL *ssl; // NULL if it is plain.
    Buffer body;
    Decoder decoder;
} RawPeer;

RawPeer raw_plain(const TestServer *server);
RawPeer raw_secure(const TestServer *server);
// Each fails once the connection has ended.
bool raw_write(RawPeer *peer, Bytes bytes);
bool raw_request(RawPeer *peer, const Request *request);
bool raw_read(RawPeer *peer, Message *message);
// Sends a hello with that password, and the join.
void raw_join(RawPeer *peer, const char *password, Join join);
// Skips the messages before it, and fails the test if it does not come.
Message raw_await(RawPeer *peer, MessageKind kind);
// Awaits the reason, and closes the peer.
void raw_expect_close(RawPeer *peer, CloseReason reason);
// Likewise for a connection that ends with no reason given.
void raw_expect_drop(RawPeer *peer);
void raw_close(RawPeer *peer);

// The first bytes that a TLS client sends. Released with ARRAY_FREE.
Buffer client_hello(void);
