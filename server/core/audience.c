// A game's broadcast, and each viewer's place in it.
#include "server/core/audience.h"

#include "server/core/briefing.h"
#include "server/core/lobby.h"

enum {
    FRAMES_KEPT_BYTES = 512
};

static uint64_t broadcast_end(const Game *game) {
    return game->broadcast.offset + game->broadcast.frames.count;
}

int32_t audience_size(const Game *game) {
    int32_t size = (int32_t)game->spectators.count;
    for (const Chair *chair = game->chairs; chair < game->chairs + SEATS_MAX; chair++) {
        size += chair->peer != NULL;
    }
    return size;
}

void audience_hear_news(Game *game) {
    if (game->recorder.world.news.count > 0 && game->lane != NO_LANE) {
        feed_add(&game->broadcast.feed, game_view(game)->tick,
                 words_span(&game->recorder.world.news));
        if (game->broadcast.feed.changes.count > SNAPSHOT_WORDS_SOFT_MAX) {
            audience_frame(game);
        }
    }
}

void audience_tell(Game *game, const Message *message) {
    if (game->lane != NO_LANE) {
        message_write(message, &game->broadcast.frames);
    }
}

void audience_frame(Game *game) {
    Feed *feed = &game->broadcast.feed;
    feed_add(feed, game_view(game)->tick, (WordSpan){0});
    if (feed->changes.count > 0) {
        audience_tell(game, &(Message){MESSAGE_SNAPSHOT, .changes = words_span(&feed->changes)});
        words_clear(&feed->changes);
        game->broadcast.checksum_stale = true;
    }
}

static bool is_behind(const Peer *peer) {
    const Lobby *lobby = peer->lobby;
    return peer->owed_bytes > 0 &&
           (lobby->now_ms - peer->owed_since_ms > (uint64_t)lobby->settings.lag_ms ||
            peer->bytes_sent - peer->acknowledged_bytes > UNACKNOWLEDGED_BYTES_MAX);
}

Bytes audience_take(Peer *peer) {
    const Broadcast *broadcast = &peer->game->broadcast;
    size_t given = (size_t)(peer->broadcast_offset - broadcast->offset);
    peer->broadcast_offset = broadcast_end(peer->game);
    if (given < broadcast->frames.count && !peer->lagging && is_behind(peer)) {
        peer->lagging = true;
        peer->lobby->counters.viewers_lagged++;
    }
    return peer->lagging ? (Bytes){0} : bytes_from(buffer_bytes(&broadcast->frames), given);
}

static void brief(Peer *peer, bool with_welcome) {
    Game *game = peer->game;
    audience_frame(game);
    Buffer *out = lobby_scratch(game->lobby);
    if (with_welcome) {
        briefing_write_welcome(game, peer->seat, out);
    }
    briefing_write_match(game, out);
    peer->broadcast_offset = broadcast_end(game);
    peer->lagging = false;
    peer_send(peer, buffer_bytes(out));
}

void audience_admit(Game *game, Peer *peer, int32_t seat) {
    if (game->lane == NO_LANE) {
        game->lane = lanes_add(&game->lobby->lanes, game, game->lobby->now_ms);
        game->broadcast.feed.changes.count = 0;
        game->broadcast.feed.tick = game_view(game)->tick;
    }
    peer->state = PEER_IN_ROOM;
    peer->game = game;
    peer->seat = seat;
    if (seat == NO_SEAT) {
        peer->spectator_index = game->spectators.count;
        ARRAY_PUSH(&game->spectators, peer);
    } else {
        game->chairs[seat].peer = peer;
    }
    brief(peer, true);
}

void audience_remove(Game *game, Peer *peer) {
    if (peer->seat == NO_SEAT) {
        Peer *last = game->spectators.items[--game->spectators.count];
        game->spectators.items[peer->spectator_index] = last;
        last->spectator_index = peer->spectator_index;
    } else {
        Chair *chair = &game->chairs[peer->seat];
        visits_add(&game->lobby->visits, &game_view(game)->names[peer->seat], game->room->name,
                   &peer->origin->name);
        chair->peer = NULL;
        chair->cursor_moved = false;
        game->attended_ms = chair->seen_ms = game->lobby->now_ms;
    }
    peer->game = NULL;
    if (audience_size(game) == 0) {
        lanes_remove(&game->lobby->lanes, game->lane, game);
        game->lane = NO_LANE;
        ARRAY_FREE(&game->broadcast.frames);
    }
}

static Peer *any_viewer(const Game *game) {
    for (const Chair *chair = game->chairs; chair < game->chairs + SEATS_MAX; chair++) {
        if (chair->peer) {
            return chair->peer;
        }
    }
    return game->spectators.count > 0 ? game->spectators.items[0] : NULL;
}

void audience_dismiss(Game *game, CloseReason reason) {
    audience_frame(game);
    for (Peer *peer; (peer = any_viewer(game));) {
        peer_send(peer, audience_take(peer));
        audience_remove(game, peer);
        peer_close(peer, reason, NULL);
    }
}

static void rebrief(Peer *peer) {
    if (peer && !peer->lagging) {
        peer_send(peer, audience_take(peer));
    }
    if (peer && !peer->lagging) {
        brief(peer, false);
    }
}

void audience_brief_all(Game *game) {
    for (Chair *chair = game->chairs; chair < game->chairs + SEATS_MAX; chair++) {
        rebrief(chair->peer);
    }
    ARRAY_EACH (spectator, &game->spectators) {
        rebrief(*spectator);
    }
}

void audience_acknowledge(Peer *peer, uint64_t bytes) {
    peer->acknowledged_bytes = bytes;
    if (bytes < peer->owed_bytes) {
        return;
    }
    peer->owed_bytes = bytes < peer->bytes_sent ? peer->bytes_sent : 0;
    peer->owed_since_ms = peer->lobby->now_ms;
    if (peer->lagging && peer->game) {
        game_catch_up(peer->game);
        brief(peer, false);
    }
}

static void frame_turn(Game *game) {
    Broadcast *broadcast = &game->broadcast;
    const View *view = game_view(game);
    uint64_t now_ms = game->lobby->now_ms;
    bool checksum_due = now_ms - broadcast->checksum_ms >= CHECKSUM_INTERVAL_MS;
    // In battle, that nothing has happened is news too: it is what lets enemies walk on.
    if (broadcast->feed.changes.count > 0 || view->match.phase == PHASE_BATTLE || checksum_due) {
        audience_frame(game);
    }
    if (checksum_due && broadcast->checksum_stale) {
        audience_tell(game, &(Message){MESSAGE_CHECKSUM, .checksum = view_checksum(view)});
        broadcast->checksum_ms = now_ms;
        broadcast->checksum_stale = false;
    }
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        Chair *chair = &game->chairs[seat];
        if (chair->cursor_moved) {
            chair->cursor_moved = false;
            audience_tell(game, &(Message){MESSAGE_CURSOR, seat, .cursor = chair->cursor});
        }
    }
}

void audience_write(Game *game) {
    Broadcast *broadcast = &game->broadcast;
    frame_turn(game);
    if (broadcast->frames.count == 0) {
        return;
    }
    for (Chair *chair = game->chairs; chair < game->chairs + SEATS_MAX; chair++) {
        if (chair->peer) {
            peer_send(chair->peer, audience_take(chair->peer));
        }
    }
    // Spectators take turns, which keeps a large audience from holding up other rooms.
    size_t turns = (size_t)lobby_turns_per_spectator_write(game->lobby);
    size_t turn = (size_t)(broadcast->turns++ % turns);
    uint64_t given_to_all = broadcast_end(game);
    for (size_t i = 0; i < game->spectators.count; i++) {
        Peer *peer = game->spectators.items[i];
        if (i % turns == turn) {
            peer_send(peer, audience_take(peer));
        } else if (peer->broadcast_offset < given_to_all) {
            given_to_all = peer->broadcast_offset;
        }
    }
    if (given_to_all == broadcast_end(game)) {
        ARRAY_CLEAR(&broadcast->frames, FRAMES_KEPT_BYTES);
    } else {
        buffer_consume(&broadcast->frames, (size_t)(given_to_all - broadcast->offset));
    }
    broadcast->offset = given_to_all;
}
