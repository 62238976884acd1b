// A room's life.
#include "server/core/room.h"

#include <search.h>

#include "common/base/text.h"
#include "server/core/audience.h"
#include "server/core/game.h"
#include "server/core/lobby.h"
#include "server/core/recording.h"

void room_enlist(Room *room) {
    Lobby *lobby = room->lobby;
    const char *tail = match_id_tail(&room->id);
    if (room_is_private(room)) {
        snprintf(room->name, sizeof room->name, "private-%s", tail);
    } else if (!room->label.room[0] || lobby_find_room(lobby, room->label.room)) {
        snprintf(room->name, sizeof room->name, "room-%s", tail);
    } else {
        TEXT_COPY(room->name, room->label.room);
    }
    TEXT_COPY(room->key, room_is_private(room) ? room->keys.invite : room->name);
    tsearch(room->key, &lobby->directory, lobby_compare_keys);
    room->lobby_index = lobby->rooms.count;
    ARRAY_PUSH(&lobby->rooms, room);
}

void room_remove(Room *room) {
    Lobby *lobby = room->lobby;
    if (lobby_find_room(lobby, room->key) == room) {
        tdelete(room->key, &lobby->directory, lobby_compare_keys);
    }
    Room *last = lobby->rooms.items[--lobby->rooms.count];
    lobby->rooms.items[room->lobby_index] = last;
    last->lobby_index = room->lobby_index;
    room_keys_deinit(&room->keys);
    free(room);
}

void room_charge_to(Room *room, Origin *opener) {
    room->opener = opener;
    opener->rooms++;
}

Room *room_open(Lobby *lobby, const char *name, Origin *opener) {
    Services *services = lobby->services;
    Room *room = NEW(Room);
    room->lobby = lobby;
    room->label.created = services->seconds_since_1970(services);
    room->id = match_id_make(room->label.created, services->draw(services));
    if (name) {
        TEXT_COPY(room->label.room, name);
    } else {
        invite_make(room->keys.invite, services->draw(services));
    }
    room_enlist(room);
    TEXT_COPY(room->label.room, name ? room->name : "");
    room_charge_to(room, opener);

    World world;
    Content *content = lobby->maps.items[0].content;
    world_init(&world, content, (int32_t)(services->draw(services) & INT32_MAX));
    Game *game = game_create(room, content, services->store->open(services->store, &room->id));
    recorder_start(&game->recorder, world, &room->label);
    lobby_log(lobby, (LogEvent){LOG_INFO, "room_opened", room->name, .address = opener->name.text});
    return room;
}

bool room_store_keys(const Room *room, Journal *journal, Errors *errors) {
    Buffer keys = {0};
    room_keys_encode(&room->keys, &keys);
    bool stored = room->lobby->services->store->write_keys(journal, buffer_bytes(&keys), errors);
    ARRAY_FREE(&keys);
    return stored;
}

RoomStatus room_status(const Room *room) {
    const Game *game = room->game;
    if (!game) {
        return room->asleep;
    }
    const View *view = game_view(game);
    RoomStatus status = {
        .phase = view->match.phase,
        .paused = view->match.pause != PAUSE_NONE ||
                  (view->match.phase != PHASE_LOBBY && !match_is_over(&view->match) &&
                   view_speed(view) == 0),
        .tick = view->tick,
        .wave = view->match.wave,
        .players = view_player_count(view),
        .viewers = audience_size(game),
        .spectators = (int32_t)game->spectators.count,
        .open = view_open_seat(view) != NO_SEAT && !match_is_over(&view->match),
    };
    ROWS_EACH (ally, &view->allies) {
        status.allies++;
    }
    TEXT_COPY(status.map, game->content->map.name);
    return status;
}

static void release_game(Room *room, JournalFate fate) {
    if (room->opener) {
        room->opener->rooms--;
        room->opener = NULL;
    }
    game_destroy(room->game, fate);
}

void room_sleep(Room *room, size_t checkpoint_bytes) {
    room->asleep = room_status(room);
    room->checkpoint_bytes = checkpoint_bytes;
    release_game(room, JOURNAL_KEEP);
}

void room_save_and_sleep(Room *room) {
    if (recording_checkpoint(room->game)) {
        lobby_log(room->lobby, (LogEvent){LOG_INFO, "room_asleep", .room = room->name});
        room_sleep(room, room->game->recorder.checkpoint_bytes);
    }
}

// Fails, and is tried again later, if the journal cannot be finished.
static bool end(Room *room) {
    Game *game = room->game;
    const Match *match = &game_view(game)->match;
    bool played = match->phase != PHASE_LOBBY;
    if (played && !recording_finish(game)) {
        return false;
    }
    // Only now: a match whose end is not stored comes back after a restart, and needs its players.
    audience_dismiss(game, CLOSE_MATCH_OVER);
    char *outcome = text_format("%s at wave %d", PHASE_NAMES[match->phase], match->wave);
    lobby_log(room->lobby, (LogEvent){LOG_INFO, played ? "match_finished" : "room_closed",
                                      room->name, .detail = played ? outcome : NULL});
    free(outcome);
    room->lobby->counters.matches_finished += played;
    release_game(room, played ? JOURNAL_ARCHIVE : JOURNAL_DISCARD);
    room_remove(room);
    return true;
}

static bool someone_may_return(const View *view) {
    for (const Seat *seat = view->seats; seat < view->seats + SEATS_MAX; seat++) {
        if (seat_is_playing(seat) && !seat->bot) {
            return true;
        }
    }
    return false;
}

bool room_settle(Room *room) {
    Game *game = room->game;
    const View *view = game_view(game);
    // A room without viewers takes no turns, so what a full disk held back is stored here.
    recording_store(game);
    if (view_person_count(view) > 0) {
        return false;
    }
    const LobbySettings *settings = &room->lobby->settings;
    uint64_t empty_ms = room->lobby->now_ms - game->attended_ms;
    bool over = match_is_over(&view->match);
    if (over || view->match.phase == PHASE_LOBBY) {
        bool done = !someone_may_return(view) || empty_ms >= (uint64_t)settings->grace_ms;
        return done && end(room) && over;
    }
    if (!game->recording.failing && audience_size(game) == 0 &&
        empty_ms >= (uint64_t)settings->sleep_ms) {
        room_save_and_sleep(room);
    }
    return false;
}

void room_suspend(Room *room) {
    Game *game = room->game;
    if (game) {
        game_catch_up(game);
        const View *view = game_view(game);
        if (view->match.phase == PHASE_VICTORY && end(room)) {
            return;
        }
        if (view_person_count(view) > 0) {
            game_order(game, &(Order){.command.kind = COMMAND_SUSPEND});
        }
        recording_checkpoint(game);
        audience_dismiss(game, CLOSE_STOPPING);
        release_game(room, JOURNAL_KEEP);
    }
    room_remove(room);
}
