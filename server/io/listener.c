// The listening socket, and the connections that come of it.
#include "server/io/listener.h"

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/net/link.h"
#include "server/io/clock.h"

typedef struct {
    Peer peer;
    Link link;
    Listener *listener;
} Connection;

static void send_to_peer(Peer *peer, Bytes bytes) {
    link_send(&CONTAINER_OF(peer, Connection, peer)->link, bytes);
}

static void close_peer(Peer *peer) {
    link_finish(&CONTAINER_OF(peer, Connection, peer)->link);
}

static void on_received(Link *link, Bytes bytes) {
    lobby_receive(&CONTAINER_OF(link, Connection, link)->peer, bytes, clock_now_ms());
}

static void on_closed(Link *link) {
    Connection *connection = CONTAINER_OF(link, Connection, link);
    lobby_disconnect(&connection->peer, clock_now_ms());
    connection->listener->sockets--;
    free(connection);
}

static const Transport TRANSPORT = {send_to_peer, close_peer};
static const LinkEvents LINK_EVENTS = {on_received, on_closed};

static OriginName origin_of(struct sockaddr_storage peer) {
    const struct sockaddr *address = (const struct sockaddr *)&peer;
    OriginName origin = {.is_loopback = address_is_loopback(address)};
    bool is_subnet = !origin.is_loopback && strchr(address_of_socket(address).host, ':');
    if (is_subnet) {
        memset(((struct sockaddr_in6 *)&peer)->sin6_addr.s6_addr + 8, 0, 8);
    }
    snprintf(origin.text, sizeof origin.text, "%.44s%s", address_of_socket(address).host,
             is_subnet ? "/64" : "");
    return origin;
}

static void on_connection(uv_stream_t *stream, int status) {
    Listener *listener = CONTAINER_OF(stream, Listener, tcp);
    if (status < 0) {
        return;
    }
    Connection *connection = NEW(Connection);
    Link *link = &connection->link;
    connection->listener = listener;
    link_init(link, stream->loop, &LINK_EVENTS);
    struct sockaddr_storage peer;
    size_t sockets_max = (size_t)listener->lobby->settings.connections_max + SPARE_SOCKETS;
    listener->sockets++;
    if (uv_accept(stream, (uv_stream_t *)&link->tcp) < 0 || listener->sockets > sockets_max ||
        uv_tcp_getpeername(&link->tcp, (struct sockaddr *)&peer, &(int){sizeof peer}) < 0) {
        link_abort(link, 0);
        return;
    }
    link_start(link);
    OriginName origin = origin_of(peer);
    lobby_connect(listener->lobby, &connection->peer, &TRANSPORT, &origin, clock_now_ms());
}

static int listen_on(Listener *listener, const struct sockaddr *address) {
    int status = uv_tcp_bind(&listener->tcp, address, 0);
    // A busy port shows only now.
    status =
        status < 0 ? status : uv_listen((uv_stream_t *)&listener->tcp, SOMAXCONN, on_connection);
    struct sockaddr_storage bound;
    if (status == 0) {
        uv_tcp_getsockname(&listener->tcp, (struct sockaddr *)&bound, &(int){sizeof bound});
        listener->address = address_of_socket((struct sockaddr *)&bound);
    }
    return status;
}

bool listener_start(Listener *listener, uv_loop_t *loop, Lobby *lobby, const Address *address,
                    Errors *errors) {
    *listener = (Listener){.lobby = lobby};
    uv_tcp_init(loop, &listener->tcp);
    AddressText text = address_format(address);
    Place place = {text.text, 0};
    uv_getaddrinfo_t lookup = {0};
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_PASSIVE};
    int status = uv_getaddrinfo(loop, &lookup, NULL, address->host[0] ? address->host : NULL,
                                number_format(address->port, 0).text, &hints);
    bool loopback = status == 0 && address_is_loopback(lookup.addrinfo->ai_addr);
    if (loopback) {
        status = listen_on(listener, lookup.addrinfo->ai_addr);
    }
    uv_freeaddrinfo(lookup.addrinfo);
    if (status < 0) {
        return errors_add(errors, place, "cannot listen: %s", uv_strerror(status));
    }
    return loopback ||
           errors_add(errors, place, "only loopback is allowed: links are not encrypted");
}

void listener_stop(Listener *listener) {
    uv_close((uv_handle_t *)&listener->tcp, NULL);
}
