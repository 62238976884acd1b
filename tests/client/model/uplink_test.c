// The connection on real sockets: alone, and through a proxy that delays what the server says.
#include "client/platform/uplink.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>
#include <uv.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "server/host.h"
#include "tests/client/model/walk_watch.h"
#include "tests/support/suite.h"

SUITE(uplink);

enum {
    DELAY_MS = 150,
    JITTER_MS = 80,
    POLLS_MAX = 12000,
};

typedef struct {
    uint64_t due_ms;
    Buffer bytes;
} Held;

// Carries one connection. It is turned by the test's own loop.
typedef struct {
    int listener;
    int client;
    int server;
    uint16_t port;
    ARRAY(Held) held;
    Random random;
} Proxy;

static struct sockaddr_in loopback(uint16_t port) {
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
}

static Proxy proxy_open(uint16_t server_port) {
    Proxy proxy = {socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0), -1,
                   .server = socket(AF_INET, SOCK_STREAM, 0)};
    struct sockaddr_in near = loopback(0);
    struct sockaddr_in far = loopback(server_port);
    setsockopt(proxy.listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    cr_assert_eq(bind(proxy.listener, (struct sockaddr *)&near, sizeof near), 0);
    cr_assert_eq(listen(proxy.listener, 1), 0);
    getsockname(proxy.listener, (struct sockaddr *)&near, &(socklen_t){sizeof near});
    cr_assert_eq(connect(proxy.server, (struct sockaddr *)&far, sizeof far), 0);
    proxy.port = ntohs(near.sin_port);
    return proxy;
}

static void proxy_turn(Proxy *proxy) {
    proxy->client = proxy->client < 0 ? accept(proxy->listener, NULL, NULL) : proxy->client;
    uint64_t now_ms = uv_hrtime() / 1000000;
    uint8_t bytes[65536];
    ssize_t size = recv(proxy->client, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0) {
        send(proxy->server, bytes, (size_t)size, MSG_NOSIGNAL);
    }
    size = recv(proxy->server, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0) {
        Held held = {.due_ms = now_ms + DELAY_MS + random_below(&proxy->random, JITTER_MS)};
        buffer_append(&held.bytes, (Bytes){bytes, (size_t)size});
        ARRAY_PUSH(&proxy->held, held);
    }
    while (proxy->held.count > 0 && proxy->held.items[0].due_ms <= now_ms) {
        Buffer *due = &proxy->held.items[0].bytes;
        send(proxy->client, due->items, due->count, MSG_NOSIGNAL);
        ARRAY_FREE(due);
        ARRAY_REMOVE(&proxy->held, 0, 1);
    }
}

static void proxy_close(Proxy *proxy) {
    ARRAY_EACH (held, &proxy->held) {
        ARRAY_FREE(&held->bytes);
    }
    ARRAY_FREE(&proxy->held);
    close(proxy->listener);
    close(proxy->client);
    close(proxy->server);
}

static void turn(Connection *connection, Proxy *proxy, int32_t *polls) {
    cr_assert_lt(++*polls, POLLS_MAX, "%s", connection->viewer->close_text);
    usleep(5000);
    if (proxy) {
        proxy_turn(proxy);
    }
    uplink_poll(connection);
}

static void join(Connection *connection, const char *address, Proxy *proxy) {
    cr_assert(connection->calls->open(connection, &(Destination){.address = address}), "%s",
              connection->failure);
    viewer_join(connection->viewer,
                &(Join){JOIN_OPEN, "room", "Ann", connection->calls->draw_token()});
    for (int32_t polls = 0; !connection->viewer->in_room;) {
        turn(connection, proxy, &polls);
    }
}

Test(uplink, no_enemy_jumps_back_through_a_slow_proxy) {
    Errors errors = {0};
    Host *host = host_start(scratch_path("state"),
                            (PackPaths){.folder = straight_pack("9 0 0 0 0 900\n")}, &errors);
    assert_no_errors(&errors);
    Proxy proxy = proxy_open(host_address(host).port);
    Connection *connection = uplink_create((PackPaths){0});
    join(connection, address_format(&(Address){"127.0.0.1", proxy.port}).text, &proxy);
    Viewer *viewer = connection->viewer;
    int32_t archer = content_find_ally(viewer->content, "archer");
    const Command commands[] = {
        {.kind = COMMAND_START},
        {COMMAND_BUILD, .value = content_find_ally(viewer->content, "ice_wizard"), {3, 0}},
        {COMMAND_BUILD, .value = archer, {4, 2}},
        {COMMAND_BUILD, .value = archer, {5, 2}},
        {COMMAND_SPEED, .value = 3},
        {COMMAND_READY, .value = true},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        viewer_command(viewer, commands[i]);
    }
    WalkWatch watch = {0};
    const Theatre *theatre = &connection->live.theatre;
    for (int32_t polls = 0; !match_is_over(&theatre_view(theatre)->match);) {
        double before = theatre->tick;
        turn(connection, &proxy, &polls);
        // On a starved machine the frame itself may be a stall, which playback skips.
        watch.walkers.count = theatre->tick - before > 12 ? 0 : watch.walkers.count;
        walk_watch_frame(&watch, theatre);
    }
    cr_assert_gt(watch.deaths, 0);
    cr_assert(view_equal(theatre_view(theatre), &viewer->view));
    ARRAY_FREE(&watch.walkers);
    uplink_destroy(connection);
    proxy_close(&proxy);
    host_stop(host);
}

Test(uplink, two_windows_play_alone_side_by_side) {
    setenv("XDG_STATE_HOME", scratch_path("home"), true);
    PackPaths pack = {.folder = straight_pack("1 0 0 0 0 100\n")};
    Connection *windows[] = {uplink_create(pack), uplink_create(pack)};
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        join(windows[i], NULL, NULL);
        cr_assert(windows[i]->solo && connection_has_match(windows[i]));
        cr_assert_eq(view_player_count(&windows[i]->viewer->view), 1);
    }
    uplink_destroy(windows[0]);
    uplink_destroy(windows[1]);
}

Test(uplink, says_why_it_cannot_open) {
    setenv("XDG_STATE_HOME", scratch_path("home"), true);
    Connection *connection =
        uplink_create((PackPaths){.folder = straight_pack("1 0 12x 0 0 100\n")});
    cr_assert_not(connection->calls->open(connection, &(Destination){0}));
    assert_contains(connection->failure, "default.waves:1");
    cr_assert_not(connection->calls->open(connection, &(Destination){.address = "localhost:x"}));
    cr_assert_eq(connection->state, CONNECTION_CLOSED);
    uplink_destroy(connection);
}
