// Finding a room for a peer.
#include "server/core/joining.h"

#include "common/base/text.h"
#include "server/core/lobby.h"
#include "server/core/recovery.h"
#include "server/core/seating.h"

typedef struct {
    Peer *peer;
    const Join *join;
    char key[ROOM_BYTES];
    bool by_invite;
    CloseReason reason;
} RoomSearch;

static Room *fail(RoomSearch *search, CloseReason reason) {
    search->reason = reason;
    return NULL;
}

// For one that is opened or woken. After a refusal, the search has the reason.
static bool may_hold_room(RoomSearch *search) {
    const Lobby *lobby = search->peer->lobby;
    Origin *origin = search->peer->origin;
    if (lobby->games.count >= (size_t)lobby->settings.rooms_max) {
        search->reason = CLOSE_SERVER_FULL;
        return false;
    }
    search->reason = CLOSE_TOO_MANY_ROOMS;
    return !lobby_limits(lobby, origin) || (origin->rooms < lobby->settings.address_rooms_max &&
                                            origin_do(origin, DEED_OPEN_ROOM, lobby->now_ms));
}

static Room *open_room(RoomSearch *search, const char *name) {
    Lobby *lobby = search->peer->lobby;
    Store *store = lobby->services->store;
    if (lobby->draining) {
        return fail(search, CLOSE_DRAINING);
    }
    if (!may_hold_room(search)) {
        return NULL;
    }
    if (!store->has_space(store)) {
        return fail(search, CLOSE_STORAGE_FULL);
    }
    return room_open(lobby, name, search->peer->origin);
}

// Alone in a match, a stranger could sell its allies or resign it.
static bool is_kept_from(const RoomSearch *search, const Room *room) {
    bool invited = search->by_invite || room_keys_has_played(&room->keys, &search->join->token);
    if (invited || !lobby_limits(room->lobby, search->peer->origin)) {
        return false;
    }
    if (!room->game) {
        return true;
    }
    const View *view = game_view(room->game);
    return search->join->intent != JOIN_SPECTATE && view->match.phase != PHASE_LOBBY &&
           view_person_count(view) == 0;
}

static Room *enter_room(RoomSearch *search, Room *room) {
    if (search->join->intent == JOIN_RETURN &&
        !room_keys_has_played(&room->keys, &search->join->token) && !room->game) {
        return fail(search, CLOSE_SEAT_LOST);
    }
    if (search->join->intent != JOIN_RETURN && is_kept_from(search, room)) {
        return fail(search, CLOSE_UNATTENDED);
    }
    if (room->game) {
        return room;
    }
    if (!may_hold_room(search)) {
        return NULL;
    }
    if (!recovery_wake(room)) {
        return fail(search, CLOSE_UNREADABLE);
    }
    room_charge_to(room, search->peer->origin);
    return room;
}

static Room *fullest_lobby(const Lobby *lobby) {
    Room *best = NULL;
    int32_t best_count = 0;
    ARRAY_EACH (game, &lobby->games) {
        const View *view = game_view(*game);
        if (view->match.phase == PHASE_LOBBY && !room_is_private((*game)->room) &&
            (*game)->barred.count == 0 && view_open_seat(view) != NO_SEAT &&
            view_person_count(view) > best_count) {
            best = (*game)->room;
            best_count = view_person_count(view);
        }
    }
    return best;
}

static Room *find_by_key(RoomSearch *search) {
    Lobby *lobby = search->peer->lobby;
    JoinIntent intent = search->join->intent;
    Origin *origin = search->peer->origin;
    Room *room = lobby_find_room(lobby, search->key);
    bool known = room && room_keys_has_played(&room->keys, &search->join->token);
    // Refused whether right or wrong, or the refusal itself would tell which.
    if (search->by_invite && !known && !origin_may(origin, DEED_GUESS, lobby->now_ms)) {
        return fail(search, CLOSE_THROTTLED);
    }
    if (room) {
        return intent == JOIN_CREATE && !known ? fail(search, CLOSE_ROOM_EXISTS)
                                               : enter_room(search, room);
    }
    if (search->by_invite) {
        origin_do(origin, DEED_GUESS, lobby->now_ms);
    } else if (intent == JOIN_OPEN || intent == JOIN_CREATE) {
        return open_room(search, search->key);
    }
    if (intent != JOIN_RETURN) {
        return fail(search, CLOSE_NO_SUCH_ROOM);
    }
    // A client forgets its token when told that the match is over.
    return fail(search, lobby->has_unread_journals ? CLOSE_UNREADABLE : CLOSE_MATCH_OVER);
}

static Room *find_room(RoomSearch *search) {
    const Join *join = search->join;
    if (join->intent == JOIN_CREATE_PRIVATE) {
        return open_room(search, NULL);
    }
    if (join->intent == JOIN_QUICK) {
        Room *room = fullest_lobby(search->peer->lobby);
        return room ? room : open_room(search, "");
    }
    if (join->intent == JOIN_CREATE && !join->room[0]) {
        return open_room(search, "");
    }
    Name name;
    if (!name_from_text(&name, join->room)) {
        return fail(search, CLOSE_BAD_ROOM_NAME);
    }
    NameText text = name_text(&name);
    // A mistyped code must not open a public room that is named after it.
    search->by_invite = invite_parse(text.text, search->key);
    if (!search->by_invite) {
        search->by_invite = text.text[0] == '#';
        TEXT_COPY(search->key, text.text);
    }
    return find_by_key(search);
}

void joining_join(Peer *peer, const Join *join) {
    bool spectating = join->intent == JOIN_SPECTATE;
    Name name;
    if (!spectating && token_is_blank(&join->token)) {
        peer_close(peer, CLOSE_MALFORMED, "a token must be random");
        return;
    }
    if (!spectating && !name_from_text(&name, join->name)) {
        peer_close(peer, CLOSE_BAD_NAME, NULL);
        return;
    }
    RoomSearch search = {.peer = peer, .join = join};
    Room *room = find_room(&search);
    bool admitted =
        room && (spectating ? seating_spectate(room->game, peer, &search.reason)
                            : seating_seat(room->game, peer, join, &name, &search.reason));
    if (!admitted) {
        peer_close(peer, search.reason, NULL);
    }
}

static void write_listing(const Room *room, Buffer *out) {
    RoomStatus status = room_status(room);
    Message message = {MESSAGE_ROOM, .room = {.phase = status.phase,
                                              .wave = status.wave,
                                              .players = status.players,
                                              .spectators = status.spectators,
                                              .open = status.open}};
    TEXT_COPY(message.room.name, room->name);
    TEXT_COPY(message.room.map, status.map);
    message_write(&message, out);
}

void joining_list(Peer *peer) {
    Lobby *lobby = peer->lobby;
    Buffer *out = lobby_scratch(lobby);
    int32_t listed = 0;
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (game, &lobby->games) {
            const View *view = game_view(*game);
            if (listed < ROOMS_LISTED_MAX && (view->match.phase == PHASE_LOBBY) == (pass == 0) &&
                !room_is_private((*game)->room) && view_host(view) != NO_SEAT) {
                write_listing((*game)->room, out);
                listed++;
            }
        }
    }
    message_write(&(Message){.kind = MESSAGE_ROOMS_END}, out);
    peer_send(peer, buffer_bytes(out));
}
