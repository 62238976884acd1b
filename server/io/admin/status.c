// The server and its rooms, as JSON.
#include "server/io/admin/status.h"

#include "common/base/version.h"
#include "server/core/game.h"
#include "server/io/clock.h"
#include "server/io/json.h"

static json_t *describe_players(const Game *game) {
    const View *view = game_view(game);
    json_t *players = json_array();
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        const Peer *peer = game->chairs[seat].peer;
        if (seat_is_playing(&view->seats[seat])) {
            json_array_append_new(players,
                                  json_pack("{si ss sb sb ss*}", "seat", seat, "name",
                                            name_text(&view->names[seat]).text, "bot",
                                            view->seats[seat].bot, "connected", peer != NULL,
                                            "address", peer ? peer->origin->name.text : NULL));
        }
    }
    return players;
}

static json_t *describe_room(const Room *room) {
    RoomStatus status = room_status(room);
    const Game *game = room->game;
    return json_pack("{ss ss ss* ss ss sb sb si si si si si so ss*}", "name", room->name, "match",
                     room->id.text, "invite", room->keys.invite[0] ? room->keys.invite : NULL,
                     "map", status.map, "phase", PHASE_NAMES[status.phase], "paused", status.paused,
                     "asleep", !game, "tick", status.tick, "wave", status.wave, "allies",
                     status.allies, "viewers", status.viewers, "spectators", status.spectators,
                     "players", game ? describe_players(game) : json_array(), "world_hash",
                     game ? hash_format(world_hash(&game->recorder.world)).text : NULL);
}

void status_write(const Dedicated *dedicated, Buffer *out) {
    const Server *server = dedicated->server;
    const Lobby *lobby = &server->lobby;
    Store *store = server->services.store;
    json_int_t uptime = (json_int_t)((clock_now_ms() - dedicated->started_ms) / MS_PER_SECOND);
    buffer_append_json(out, json_pack("{ss ss sI sb sI sI sI sb sI}", "version", BREAKWATER_VERSION,
                                      "listen", address_format(&server->listener.address).text,
                                      "uptime_seconds", uptime, "draining", lobby->draining,
                                      "connections", (json_int_t)lobby->peers.count, "bans",
                                      (json_int_t)lobby->bans.count, "storage_bytes",
                                      (json_int_t)dedicated->quota.used_bytes, "storage_full",
                                      !store->has_space(store), "storage_limit_bytes",
                                      (json_int_t)dedicated->quota.rule.cap_bytes));
    // A room at a time, in place of the closing brace: a tree of thousands would take megabytes.
    out->count--;
    buffer_printf(out, ",\"rooms\":[");
    ARRAY_EACH (room, &lobby->rooms) {
        buffer_printf(out, "%s", room == lobby->rooms.items ? "" : ",");
        buffer_append_json(out, describe_room(*room));
    }
    buffer_printf(out, "]}");
}
