// Parts of replays.
#include "server/core/fetching.h"

#include "common/base/text.h"
#include "server/core/lobby.h"

enum {
    PARTS_QUEUED_MAX = 4
};

static bool has_played(Store *store, const MatchId *id, const Token *token) {
    Buffer bytes = {0};
    RoomKeys keys = {0};
    bool played =
        store->read(store, SHELF_KEYS, id, &(Excerpt){.size_max = KEYS_BYTES_MAX}, &bytes) &&
        room_keys_decode(&keys, buffer_bytes(&bytes)) && room_keys_has_played(&keys, token);
    room_keys_deinit(&keys);
    ARRAY_FREE(&bytes);
    return played;
}

// Until a match is finished, its journal is its replay.
static bool send_part(Peer *peer, const MatchId *id, uint64_t offset) {
    Store *store = peer->lobby->services->store;
    Excerpt excerpt = {offset, .size_max = REPLAY_PART_BYTES};
    Buffer bytes = {0};
    bool found = store->read(store, SHELF_REPLAYS, id, &excerpt, &bytes) ||
                 store->read(store, SHELF_JOURNALS, id, &excerpt, &bytes);
    if (found) {
        Message part = {
            MESSAGE_REPLAY_PART,
            .replay = {.offset = offset, .size = excerpt.file_size, .bytes = buffer_bytes(&bytes)}};
        peer_send_message(peer, &part);
    }
    ARRAY_FREE(&bytes);
    return found;
}

void fetching_take(Peer *peer, const Request *request) {
    Lobby *lobby = peer->lobby;
    MatchId id;
    TEXT_COPY(id.text, request->replay.match);
    // Each costs a trip to the disk, and then memory until it has been read.
    if (++peer->replay_parts_asked > PARTS_QUEUED_MAX ||
        peer->queued_bytes > (size_t)PARTS_QUEUED_MAX * REPLAY_PART_BYTES) {
        peer_close(peer, CLOSE_TOO_OFTEN, "read the parts of a replay before asking for more");
    } else if (lobby_limits(lobby, peer->origin) &&
               !origin_do(peer->origin, DEED_FETCH_PART, lobby->now_ms)) {
        peer_close(peer, CLOSE_TOO_OFTEN, "too much has been downloaded: wait a minute");
    } else if (!match_id_is_valid(id.text) ||
               !has_played(lobby->services->store, &id, &request->replay.token) ||
               !send_part(peer, &id, request->replay.offset)) {
        peer_close(peer, CLOSE_NO_SUCH_REPLAY, NULL);
    }
}
