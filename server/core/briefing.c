// Welcomes and full snapshots.
#include "server/core/briefing.h"

#include "common/base/text.h"
#include "server/core/lobby.h"

// A map of a further pack has the id PACK/MAP, and may well have the name of a shipped one.
static Message offer_of(const LobbyMap *map) {
    Message message = {.kind = MESSAGE_MAP};
    const char *name = map->content->map.name;
    const char *slash = strchr(map->id, '/');
    char *label = *name && slash ? text_format("%s (%.*s)", name, (int)(slash - map->id), map->id)
                                 : text_format("%s", *name ? name : map->id);
    TEXT_COPY(message.map, label);
    free(label);
    return message;
}

void briefing_write_welcome(const Game *game, int32_t seat, Buffer *out) {
    const Lobby *lobby = game->lobby;
    int32_t turns = seat == NO_SEAT ? lobby_turns_per_spectator_write(lobby) : 1;
    Message message = {
        MESSAGE_WELCOME,
        .welcome = {
            .seat = seat,
            .last_command = seat == NO_SEAT ? 0 : world_last_command(&game->recorder.world, seat),
            .max_speed = lobby->settings.max_speed,
            .write_interval_ms = turns * MS_PER_SECOND / lobby->lanes.turns_per_second,
        }};
    TEXT_COPY(message.welcome.room, game->room->name);
    TEXT_COPY(message.welcome.invite, game->room->keys.invite);
    TEXT_COPY(message.welcome.match, game->room->id.text);
    message_write(&message, out);
    if (game_view(game)->match.phase == PHASE_LOBBY) {
        ARRAY_EACH (map, &lobby->maps) {
            message = offer_of(map);
            message_write(&message, out);
        }
    }
}

static int32_t map_index_of(const Game *game) {
    const LobbyMaps *maps = &game->lobby->maps;
    ARRAY_EACH (map, maps) {
        if (map->content->hash == game->content->hash) {
            return (int32_t)(map - maps->items);
        }
    }
    return -1;
}

void briefing_write_match(const Game *game, Buffer *out) {
    const Content *content = game->content;
    message_write(&(Message){MESSAGE_CONTENT,
                             .content = {buffer_bytes(&content->units_text),
                                         buffer_bytes(&content->waves_text),
                                         buffer_bytes(&content->map_text), map_index_of(game)}},
                  out);
    Words changes = {0};
    view_describe(game_view(game), &changes);
    message_write(&(Message){MESSAGE_FULL, .changes = words_span(&changes)}, out);
    ARRAY_FREE(&changes);
    if (game->recording.failing) {
        message_write(&(Message){MESSAGE_NOTICE, .notice.kind = NOTICE_RECORDING_FAILS}, out);
    }
}
