// Sending to a peer, and parting with it.
#include "server/core/peer.h"

#include "common/base/text.h"
#include "server/core/audience.h"
#include "server/core/lobby.h"
#include "server/core/seating.h"

void peer_send(Peer *peer, Bytes bytes) {
    if (bytes.size == 0) {
        return;
    }
    if (peer->owed_bytes == 0) {
        peer->owed_bytes = peer->bytes_sent + bytes.size;
        peer->owed_since_ms = peer->lobby->now_ms;
    }
    peer->bytes_sent += bytes.size;
    peer->lobby->counters.bytes_sent += bytes.size;
    peer->lobby->counters.sends++;
    peer->transport->send(peer, bytes);
}

void peer_send_message(Peer *peer, const Message *message) {
    Buffer *out = lobby_scratch(peer->lobby);
    // What the room has said comes first, and shares the send.
    if (peer->game) {
        buffer_append(out, audience_take(peer));
    }
    message_write(message, out);
    peer_send(peer, buffer_bytes(out));
}

void peer_forget(Peer *peer) {
    if (peer->state == PEER_CLOSED) {
        return;
    }
    Lobby *lobby = peer->lobby;
    peer->state = PEER_CLOSED;
    if (peer->game) {
        seating_depart(peer, COMMAND_AWAY);
    }
    Peer *last = lobby->peers.items[--lobby->peers.count];
    lobby->peers.items[peer->lobby_index] = last;
    last->lobby_index = peer->lobby_index;
    peer->origin->connections--;
    frame_reader_reset(&peer->frames);
}

void peer_close(Peer *peer, CloseReason reason, const char *text) {
    Lobby *lobby = peer->lobby;
    Message message = {MESSAGE_CLOSE, .close.reason = reason};
    TEXT_COPY(message.close.text, text ? text : CLOSE_TEXTS[reason].reason);
    peer_send_message(peer, &message);
    lobby->counters.closes[reason]++;
    if (reason != CLOSE_GOODBYE && reason != CLOSE_STOPPING && reason != CLOSE_MATCH_OVER) {
        lobby_log(lobby,
                  (LogEvent){LOG_WARNING, "connection_closed", .address = peer->origin->name.text,
                             .detail = CLOSE_TEXTS[reason].name});
    }
    peer_forget(peer);
    peer->transport->close(peer);
}
