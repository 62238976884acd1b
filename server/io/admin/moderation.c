// From a name or an address to the people that it means.
#include "server/io/admin/moderation.h"

#include "common/base/text.h"
#include "server/core/seating.h"
#include "server/io/ban_file.h"
#include "server/io/origin.h"

typedef struct {
    Game *game;
    int32_t seat;
} Sitter;

typedef ARRAY(Sitter) Sitters;

// `room` may be empty, for all of them.
static int32_t expel(Lobby *lobby, const Bans *origins, const char *room, CloseReason reason) {
    int32_t count = 0;
    for (size_t i = lobby->peers.count; i-- > 0;) {
        Peer *peer = lobby->peers.items[i];
        if (!bans_hold(origins, &peer->origin->name) ||
            (*room && !(peer->game && text_equal(peer->game->room->name, room)))) {
            continue;
        }
        seating_expel(peer, reason);
        count++;
    }
    return count;
}

int32_t moderation_enforce_bans(Lobby *lobby) {
    return expel(lobby, &lobby->bans, "", CLOSE_BANNED);
}

// Those of that name who hold a seat, connected or not.
static Sitters find_sitters(const Asking *asking) {
    Sitters found = {0};
    ARRAY_EACH (game, &asking->lobby->games) {
        const View *view = game_view(*game);
        for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
            if (asking_covers(asking, (*game)->room->name) && seat_is_playing(&view->seats[seat]) &&
                !view->seats[seat].bot &&
                text_equal(name_text(&view->names[seat]).text, asking->text)) {
                ARRAY_PUSH(&found, (Sitter){*game, seat});
            }
        }
    }
    return found;
}

static void kick_player(Asking *asking) {
    Sitters found = find_sitters(asking);
    if (found.count == 0) {
        errors_add(&asking->errors, asking->place, "no player is called '%s'", asking->text);
    } else if (found.count == 1) {
        Sitter sitter = found.items[0];
        seating_kick(sitter.game, sitter.seat, CLOSE_KICKED);
        buffer_printf(&asking->message, "kicked %s from %s", asking->text, sitter.game->room->name);
    } else {
        ARRAY_EACH (sitter, &found) {
            errors_add(&asking->errors, asking->place,
                       "'%s' may be the one in '%s': choose with --room", asking->text,
                       sitter->game->room->name);
        }
    }
    ARRAY_FREE(&found);
}

void moderation_kick(Asking *asking) {
    OriginName origin;
    if (!origin_parse(asking->text, &origin)) {
        kick_player(asking);
        return;
    }
    int32_t count = expel(asking->lobby, &(Bans){&origin, 1, 1}, asking->room, CLOSE_KICKED);
    if (count == 0) {
        errors_add(&asking->errors, asking->place, "nobody is connected from %s", origin.text);
    }
    buffer_printf(&asking->message, "kicked %s; connections closed: %d", origin.text, count);
}

static void add_once(Bans *origins, const OriginName *origin) {
    if (!bans_hold(origins, origin)) {
        ARRAY_PUSH(origins, *origin);
        bans_sort(origins);
    }
}

// Where those of that name are connected from, or were.
static Bans find_origins(const Asking *asking) {
    Bans origins = {0};
    Sitters sitters = find_sitters(asking);
    ARRAY_EACH (sitter, &sitters) {
        const Peer *peer = sitter->game->chairs[sitter->seat].peer;
        if (peer) {
            add_once(&origins, &peer->origin->name);
        }
    }
    ARRAY_FREE(&sitters);
    ARRAY_EACH (visit, &asking->lobby->visits.kept) {
        if (text_equal(visit->player.text, asking->text) && asking_covers(asking, visit->room)) {
            add_once(&origins, &visit->origin);
        }
    }
    return origins;
}

static void ban(Asking *asking, const OriginName *origin, const char *note) {
    if (ban_file_add(&asking->dedicated->server->state, origin, note, &asking->lobby->bans,
                     &asking->errors)) {
        buffer_printf(&asking->message, "banned %s; connections closed: %d", origin->text,
                      moderation_enforce_bans(asking->lobby));
    }
}

void moderation_ban(Asking *asking) {
    OriginName origin;
    if (origin_parse(asking->text, &origin)) {
        ban(asking, &origin, "");
        return;
    }
    Bans origins = find_origins(asking);
    if (origins.count == 0) {
        errors_add(&asking->errors, asking->place, "'%s' is not an address or a recent player",
                   asking->text);
    } else if (origins.count == 1) {
        ban(asking, origins.items, asking->text);
    } else {
        ARRAY_EACH (candidate, &origins) {
            errors_add(&asking->errors, asking->place,
                       "'%s' may be the one from %s: give the address, or --room", asking->text,
                       candidate->text);
        }
    }
    ARRAY_FREE(&origins);
}

void moderation_unban(Asking *asking) {
    ban_file_remove(&asking->dedicated->server->state, asking->text, &asking->lobby->bans,
                    &asking->errors);
    buffer_printf(&asking->message, "unbanned %s", asking->text);
}
