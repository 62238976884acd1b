// The listening socket, and the connections that come of it.
#include "server/io/listener.h"

#include "server/io/binding.h"
#include "server/io/clock.h"
#include "server/io/origin.h"

enum {
    ANSWER_BYTES_MAX = 16 * 1024
};

struct PeerLink {
    Peer peer;
    Link link;
    Listener *listener;
    Handshake *handshake;
    TAILQ_ENTRY(PeerLink) in_closing;
    bool is_closing;
    bool has_spoken;
    bool may_be_plain;
};

static PeerLink *connection_of(Peer *peer) {
    return CONTAINER_OF(peer, PeerLink, peer);
}

static void send_answers(Listener *listener) {
    if (listener->answers.count > 0) {
        link_send(&listener->reading->link, buffer_bytes(&listener->answers));
        listener->answers.count = 0;
    }
}

// Until the server has signed a handshake the link is plain, and all it can be sent is a refusal.
static void send_to_peer(Peer *peer, Bytes bytes) {
    PeerLink *connection = connection_of(peer);
    Listener *listener = connection->listener;
    if (connection != listener->reading) {
        link_send(&connection->link, bytes);
    } else if (listener->answers.count + bytes.size <= ANSWER_BYTES_MAX) {
        buffer_append(&listener->answers, bytes);
    } else {
        send_answers(listener);
        link_send(&connection->link, bytes);
    }
}

static void close_peer(Peer *peer) {
    PeerLink *connection = connection_of(peer);
    send_answers(connection->listener);
    handshake_cancel(connection->handshake);
    link_finish(&connection->link);
    if (!connection->is_closing) {
        connection->is_closing = true;
        TAILQ_INSERT_TAIL(&connection->listener->closing, connection, in_closing);
    }
}

static void stop_waiting_for(PeerLink *connection) {
    if (connection->is_closing) {
        connection->is_closing = false;
        TAILQ_REMOVE(&connection->listener->closing, connection, in_closing);
    }
}

static void prove_password(Peer *peer, char password[PASSWORD_BYTES]) {
    password_prove(password, &connection_of(peer)->listener->certificate.fingerprint);
}

static void take_first_byte(PeerLink *connection, uint8_t byte) {
    Listener *listener = connection->listener;
    connection->has_spoken = true;
    if (byte == TLS_FIRST_BYTE && listener->certificate.context) {
        connection->peer.prove_password = prove_password;
        handshake_begin(&listener->handshakes, &connection->link, &connection->handshake);
    } else if (!connection->may_be_plain) {
        peer_close(&connection->peer, CLOSE_NEEDS_TLS, NULL);
    }
}

static void on_received(Link *link, Bytes bytes) {
    PeerLink *connection = CONTAINER_OF(link, PeerLink, link);
    if (!connection->has_spoken) {
        take_first_byte(connection, bytes.data[0]);
    }
    if (connection->handshake) {
        handshake_receive(connection->handshake, bytes);
        return;
    }
    Listener *listener = connection->listener;
    listener->reading = connection;
    connection->peer.queued_bytes = link->queued_bytes;
    lobby_receive(&connection->peer, bytes, clock_now_ms());
    send_answers(listener);
    listener->reading = NULL;
}

static void on_closed(Link *link) {
    PeerLink *connection = CONTAINER_OF(link, PeerLink, link);
    handshake_cancel(connection->handshake);
    stop_waiting_for(connection);
    lobby_disconnect(&connection->peer, clock_now_ms());
    connection->listener->sockets--;
    free(connection);
}

static const Transport TRANSPORT = {.send = send_to_peer, .close = close_peer};
static const LinkEvents LINK_EVENTS = {.received = on_received, .closed = on_closed};

bool listener_admits_plain(const Listener *listener, const struct sockaddr *peer) {
    return !listener->requires_tls && address_is_loopback(peer);
}

// Or those who were refused, and never hang up, could keep everyone else out.
static bool make_way(Listener *listener) {
    if (listener->sockets <= (size_t)listener->lobby->settings.connections_max + SPARE_SOCKETS) {
        return true;
    }
    PeerLink *oldest = TAILQ_FIRST(&listener->closing);
    if (oldest) {
        stop_waiting_for(oldest);
        link_abort(&oldest->link, 0);
    }
    return oldest != NULL;
}

static void on_connection(uv_stream_t *stream, int status) {
    Listener *listener = CONTAINER_OF(stream, Listener, tcp);
    if (status < 0) {
        return;
    }
    PeerLink *connection = NEW(PeerLink);
    Link *link = &connection->link;
    connection->listener = listener;
    link_init(link, stream->loop, &LINK_EVENTS);
    link->pool = &listener->pool;
    struct sockaddr_storage peer;
    listener->sockets++;
    if (uv_accept(stream, (uv_stream_t *)&link->tcp) < 0 ||
        uv_tcp_getpeername(&link->tcp, (struct sockaddr *)&peer, &(int){sizeof peer}) < 0 ||
        !make_way(listener)) {
        link_abort(link, 0);
        return;
    }
    connection->may_be_plain = listener_admits_plain(listener, (struct sockaddr *)&peer);
    link_start(link);
    OriginName origin = origin_of(peer);
    lobby_connect(listener->lobby, &connection->peer, &TRANSPORT, &origin, clock_now_ms());
}

static int listen_on(Listener *listener, const Address *address) {
    int descriptor = binding_listen(listener->tcp.loop, address, &listener->address);
    int status = descriptor < 0 ? descriptor : uv_tcp_open(&listener->tcp, descriptor);
    return status < 0 ? status : uv_listen((uv_stream_t *)&listener->tcp, SOMAXCONN, on_connection);
}

bool listener_start(Listener *listener, uv_loop_t *loop, Lobby *lobby, const Address *address,
                    const TlsOptions *tls, const char *state_folder, Errors *errors) {
    *listener =
        (Listener){.lobby = lobby, .requires_tls = tls->required, .pool.burst = burst_create()};
    TAILQ_INIT(&listener->closing);
    uv_tcp_init(loop, &listener->tcp);
    if (!certificate_load(&listener->certificate, tls, state_folder, errors)) {
        return false;
    }
    handshakes_init(&listener->handshakes, listener->certificate.context);
    int status = listen_on(listener, address);
    AddressText text = address_format(address);
    return status == 0 ||
           errors_add(errors, (Place){text.text, 0}, "cannot listen: %s", uv_strerror(status));
}

void listener_stop(Listener *listener) {
    uv_close((uv_handle_t *)&listener->tcp, NULL);
    certificate_deinit(&listener->certificate);
    ARRAY_FREE(&listener->answers);
    burst_destroy(listener->pool.burst);
    listener->pool.burst = NULL;
}
