// The server's core, from outside.
#include "server/core/lobby.h"

#include <search.h>

#include "common/base/text.h"
#include "server/core/game.h"
#include "server/core/requests.h"

void lobby_init(Lobby *lobby, Services *services, const LobbySettings *settings, uint64_t now_ms) {
    *lobby = (Lobby){
        .services = services,
        .settings = *settings,
        .now_ms = now_ms,
        .sweep_ms = now_ms + SWEEP_INTERVAL_MS,
    };
    lanes_init(&lobby->lanes,
               settings->snapshot_rate ? settings->snapshot_rate : DEFAULT_WRITES_PER_SECOND);
}

void lobby_stop(Lobby *lobby, uint64_t now_ms) {
    lobby->now_ms = now_ms;
    while (lobby->rooms.count > 0) {
        room_suspend(lobby->rooms.items[lobby->rooms.count - 1]);
    }
    while (lobby->peers.count > 0) {
        Peer *peer = lobby->peers.items[0];
        peer_close(peer, peer->state == PEER_PARTING ? CLOSE_GOODBYE : CLOSE_STOPPING, NULL);
    }
    lobby_clear_maps(lobby);
    origins_deinit(&lobby->origins);
    lanes_deinit(&lobby->lanes);
    ARRAY_FREE(&lobby->bans);
    ARRAY_FREE(&lobby->visits.kept);
    ARRAY_FREE(&lobby->peers);
    ARRAY_FREE(&lobby->rooms);
    ARRAY_FREE(&lobby->games);
    ARRAY_FREE(&lobby->scratch);
}

void lobby_add_map(Lobby *lobby, const char *id, Content *content) {
    LobbyMap map = {.content = content_retain(content)};
    TEXT_COPY(map.id, id);
    ARRAY_PUSH(&lobby->maps, map);
}

void lobby_clear_maps(Lobby *lobby) {
    ARRAY_EACH (map, &lobby->maps) {
        content_release(map->content);
    }
    ARRAY_FREE(&lobby->maps);
}

void lobby_connect(Lobby *lobby, Peer *peer, const Transport *transport, const OriginName *origin,
                   uint64_t now_ms) {
    lobby->now_ms = now_ms;
    *peer = (Peer){
        .transport = transport,
        .lobby = lobby,
        .state = PEER_NEW,
        .seat = NO_SEAT,
        .heard_ms = now_ms,
        .freshness = ++lobby->freshness,
        .origin = origins_get(&lobby->origins, origin),
        .lobby_index = lobby->peers.count,
    };
    ARRAY_PUSH(&lobby->peers, peer);
    peer->origin->connections++;
    if (bans_hold(&lobby->bans, origin)) {
        peer_close(peer, CLOSE_BANNED, NULL);
    } else if (lobby->peers.count > (size_t)lobby->settings.connections_max) {
        peer_close(peer, CLOSE_SERVER_FULL, NULL);
    } else if (lobby_limits(lobby, peer->origin) &&
               (peer->origin->connections > lobby->settings.address_connections_max ||
                !origin_do(peer->origin, DEED_CONNECT, now_ms))) {
        peer_close(peer, CLOSE_TOO_MANY_CONNECTIONS, NULL);
    }
}

void lobby_receive(Peer *peer, Bytes bytes, uint64_t now_ms) {
    Lobby *lobby = peer->lobby;
    lobby->now_ms = now_ms;
    lobby->counters.bytes_received += bytes.size;
    peer->replay_parts_asked = 0;
    while (peer->state != PEER_CLOSED) {
        Bytes body;
        FrameResult result = frame_read(&peer->frames, &bytes, CLIENT_FRAME_BYTES_MAX, &body);
        if (result == FRAME_WANTING) {
            return;
        }
        if (result == FRAME_TOO_LARGE) {
            peer_close(peer, CLOSE_TOO_LARGE, NULL);
            return;
        }
        // Only a whole frame counts as a sign of life, or a byte now and then would hold a place.
        peer->heard_ms = now_ms;
        requests_take(peer, body);
    }
}

void lobby_disconnect(Peer *peer, uint64_t now_ms) {
    if (peer->state != PEER_CLOSED) {
        peer->lobby->now_ms = now_ms;
        peer_forget(peer);
    }
}

static void sweep(Lobby *lobby) {
    const LobbySettings *settings = &lobby->settings;
    // After a stall of our own, what the peers sent meanwhile has not been read yet.
    bool stalled = lobby->now_ms > lobby->sweep_ms + SWEEP_INTERVAL_MS;
    lobby->sweep_ms = lobby->now_ms + SWEEP_INTERVAL_MS;
    for (size_t i = lobby->peers.count; !stalled && i-- > 0;) {
        Peer *peer = lobby->peers.items[i];
        int32_t patience_ms = peer->state == PEER_NEW ? settings->hello_ms : settings->silence_ms;
        if (lobby->now_ms - peer->heard_ms >= (uint64_t)patience_ms) {
            peer_close(peer, CLOSE_TOO_SLOW, NULL);
        }
    }
    for (size_t i = lobby->games.count; i-- > 0;) {
        room_settle(lobby->games.items[i]->room);
    }
    origins_forget_idle(&lobby->origins, lobby->now_ms);
}

uint64_t lobby_due_ms(const Lobby *lobby) {
    uint64_t turn_ms = lanes_due_ms(&lobby->lanes);
    return turn_ms < lobby->sweep_ms ? turn_ms : lobby->sweep_ms;
}

void lobby_advance(Lobby *lobby, uint64_t now_ms) {
    lobby->now_ms = now_ms;
    const Lane *lane = lanes_take_due(&lobby->lanes, now_ms);
    for (size_t i = 0; lane && i < lane->count; i++) {
        game_take_turn(lane->items[i]);
    }
    if (now_ms >= lobby->sweep_ms) {
        sweep(lobby);
    }
}

void lobby_archived(Lobby *lobby, const MatchId *id, uint64_t now_ms) {
    lobby->now_ms = now_ms;
    Hash match = hash_bytes(bytes_of_text(id->text));
    for (size_t i = lobby->peers.count; i-- > 0;) {
        Peer *peer = lobby->peers.items[i];
        if (peer->state == PEER_PARTING && peer->parting_match == match) {
            peer_close(peer, CLOSE_GOODBYE, NULL);
        }
    }
}

void lobby_forget(Lobby *lobby, const MatchIds *ids) {
    for (size_t i = lobby->rooms.count; ids->count > 0 && i-- > 0;) {
        Room *room = lobby->rooms.items[i];
        if (!room->game && match_ids_hold(ids, &room->id)) {
            room_remove(room);
        }
    }
}

void lobby_report_store(Lobby *lobby, const char *event, Errors *errors) {
    lobby->counters.journal_errors += errors->count > 0;
    services_log_errors(lobby->services, (LogEvent){.level = LOG_ERROR, .name = event}, errors);
    errors_deinit(errors);
}

int lobby_compare_keys(const void *a, const void *b) {
    return strcmp(a, b);
}

Room *lobby_find_room(const Lobby *lobby, const char *key) {
    char **found = tfind(key, &lobby->directory, lobby_compare_keys);
    return found ? CONTAINER_OF(*found, Room, key) : NULL;
}

Buffer *lobby_scratch(Lobby *lobby) {
    lobby->scratch.count = 0;
    return &lobby->scratch;
}

void lobby_log(Lobby *lobby, LogEvent event) {
    lobby->services->log(lobby->services, &event);
}

bool lobby_limits(const Lobby *lobby, const Origin *origin) {
    return !origin->name.is_loopback || lobby->settings.limit_loopback;
}

int32_t lobby_turns_per_spectator_write(const Lobby *lobby) {
    return lobby->settings.snapshot_rate ? 1 : DEFAULT_WRITES_PER_SPECTATOR_WRITE;
}
