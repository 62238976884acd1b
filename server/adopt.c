// A moment of a replay, made into a saved match.
#include <time.h>

#include "common/base/text.h"
#include "common/files/files.h"
#include "common/net/secrets.h"
#include "common/replay/recorder.h"
#include "common/replay/rerun.h"
#include "server/core/room.h"
#include "server/host.h"
#include "server/io/state.h"

static bool save(const State *state, Shelf shelf, const MatchId *id, const Buffer *bytes,
                 Errors *errors) {
    char *path = state_match_path(state, shelf, id);
    bool saved = file_save(path, buffer_bytes(bytes), FILE_PRIVATE, errors);
    free(path);
    return saved;
}

bool host_adopt(const char *state_folder, const Replay *replay, int32_t tick, const Join *join,
                Errors *errors) {
    Name name;
    if (!name_from_text(&name, join->name)) {
        return errors_add(errors, (Place){"name", 0}, "%s", CLOSE_TEXTS[CLOSE_BAD_NAME].reason);
    }
    State state;
    if (!state_open(&state, state_folder, errors)) {
        return false;
    }
    World world;
    bool saved = replay_world_at(replay, tick, &world, "the replay", errors);
    if (saved) {
        RoomKeys keys = {0};
        // The embedded server is reached by a plain link, which has no identity.
        Token token = token_for_server(&join->token, &(Fingerprint){0});
        room_keys_give_seat(&keys, world_take_over(&world, &name), &token);
        Buffer key_bytes = {0};
        room_keys_encode(&keys, &key_bytes);
        MatchLabel label = {.created = (uint64_t)time(NULL)};
        TEXT_COPY(label.room, join->room);
        MatchId id = match_id_make(label.created, bytes_read_be32(token_draw().bytes));
        Recorder recorder;
        recorder_start(&recorder, world, &label);
        saved = save(&state, SHELF_KEYS, &id, &key_bytes, errors) &&
                save(&state, SHELF_JOURNALS, &id, &recorder.journal, errors);
        recorder_deinit(&recorder);
        ARRAY_FREE(&key_bytes);
    }
    state_close(&state);
    return saved;
}
