// Joining, leaving and being removed.
#include "server/core/seating.h"

#include "common/base/text.h"
#include "server/core/audience.h"
#include "server/core/lobby.h"

static bool refuse(CloseReason *reason, CloseReason why) {
    *reason = why;
    return false;
}

static void log_seat(const Game *game, const char *event, int32_t seat, const Peer *peer) {
    NameText name = name_text(&game_view(game)->names[seat]);
    lobby_log(game->lobby, (LogEvent){LOG_INFO, event, game->room->name, name.text,
                                      .address = peer ? peer->origin->name.text : NULL});
}

static bool is_barred(const Game *game, const Peer *peer, const Token *token) {
    ARRAY_EACH (barred, &game->barred) {
        if (text_equal(barred->origin.text, peer->origin->name.text) ||
            (token && memcmp(&barred->token, token, sizeof *token) == 0)) {
            return true;
        }
    }
    return false;
}

// "Ann" becomes "Ann 2" in the second seat, if another seat has that name.
static Name distinct_name(const View *view, int32_t seat, Name name) {
    for (int32_t other = 0; other < SEATS_MAX; other++) {
        if (other != seat && memcmp(&view->names[other], &name, sizeof name) == 0) {
            int32_t length = 0;
            while (length < NAME_LETTERS_MAX - 2 && name.letters[length]) {
                length++;
            }
            name.letters[length] = ' ';
            name.letters[length + 1] = '1' + seat;
            break;
        }
    }
    return name;
}

static bool find_seat(Game *game, const Peer *peer, const Join *join, int32_t *seat,
                      CloseReason *reason) {
    const View *view = game_view(game);
    RoomKeys *keys = &game->room->keys;
    *seat = room_keys_seat_of(keys, &join->token);
    if (*seat != NO_SEAT && !view->seats[*seat].bot) {
        return true;
    }
    bool returning = join->intent == JOIN_RETURN;
    *seat = view_open_seat(view);
    if (is_barred(game, peer, &join->token)) {
        return refuse(reason, CLOSE_KICKED);
    }
    if (match_is_over(&view->match)) {
        return refuse(reason, CLOSE_MATCH_OVER);
    }
    if (*seat == NO_SEAT || (returning && !room_keys_has_played(keys, &join->token))) {
        return refuse(reason, returning ? CLOSE_SEAT_LOST : CLOSE_ROOM_FULL);
    }
    room_keys_give_seat(keys, *seat, &join->token);
    game->recording.keys_stored = false;
    return true;
}

bool seating_seat(Game *game, Peer *peer, const Join *join, const Name *name, CloseReason *reason) {
    game_catch_up(game);
    int32_t seat;
    if (game->recording.finished) {
        return refuse(reason, CLOSE_MATCH_OVER);
    }
    if (!find_seat(game, peer, join, &seat, reason)) {
        return false;
    }
    const View *view = game_view(game);
    Peer *before = game->chairs[seat].peer;
    // A request that was held up on a connection which the player has since given up.
    if (before && before->freshness > peer->freshness) {
        return refuse(reason, CLOSE_REPLACED);
    }
    if (before) {
        // Its old connection may be dead without our knowing, so the new one does not wait for it.
        audience_remove(game, before);
        peer_close(before, CLOSE_REPLACED, NULL);
    } else {
        // The others' time to come back runs only while someone waits for them.
        for (int32_t i = 0; i < SEATS_MAX && view_person_count(view) == 0; i++) {
            game->chairs[i].seen_ms = game->lobby->now_ms;
        }
        game_order(game, &(Order){seat, .command.kind = COMMAND_JOIN,
                                  .name = distinct_name(view, seat, *name)});
    }
    log_seat(game, "player_joined", seat, peer);
    audience_admit(game, peer, seat);
    return true;
}

bool seating_spectate(Game *game, Peer *peer, CloseReason *reason) {
    if (is_barred(game, peer, NULL)) {
        return refuse(reason, CLOSE_KICKED);
    }
    if (game->spectators.count >= (size_t)game->lobby->settings.spectators_max) {
        return refuse(reason, CLOSE_ROOM_FULL);
    }
    game_catch_up(game);
    audience_admit(game, peer, NO_SEAT);
    return true;
}

void seating_depart(Peer *peer, CommandKind kind) {
    Game *game = peer->game;
    audience_remove(game, peer);
    if (peer->seat != NO_SEAT) {
        log_seat(game, kind == COMMAND_LEAVE ? "player_left" : "player_away", peer->seat, peer);
        game_catch_up(game);
        game_order(game, &(Order){peer->seat, .command.kind = kind});
    }
}

// `peer` may be NULL.
static void bar(Game *game, const Peer *peer, Token token) {
    Barred barred = {.token = token};
    if (peer && !peer->origin->name.is_loopback) {
        barred.origin = peer->origin->name;
    }
    if (game->barred.count == BARRED_MAX) {
        ARRAY_REMOVE(&game->barred, 0, 1);
    }
    ARRAY_PUSH(&game->barred, barred);
}

void seating_expel(Peer *peer, CloseReason reason) {
    if (peer->game && peer->seat != NO_SEAT) {
        seating_kick(peer->game, peer->seat, reason);
        return;
    }
    if (peer->game && !is_barred(peer->game, peer, NULL)) {
        bar(peer->game, peer, (Token){0});
    }
    peer_close(peer, reason, NULL);
}

void seating_kick(Game *game, int32_t seat, CloseReason reason) {
    RoomKeys *keys = &game->room->keys;
    Peer *peer = game->chairs[seat].peer;
    bar(game, peer, keys->seats[seat]);
    log_seat(game, "player_kicked", seat, peer);
    if (peer) {
        audience_remove(game, peer);
        peer_close(peer, reason, NULL);
    }
    game_catch_up(game);
    game_order(game, &(Order){seat, .command.kind = COMMAND_LEAVE});
    room_keys_give_seat(keys, seat, &(Token){0});
    game->recording.keys_stored = false;
}
