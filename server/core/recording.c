// Storing journals and keys.
#include "server/core/recording.h"

#include "server/core/audience.h"
#include "server/core/lobby.h"

static bool store_keys(Game *game, Errors *errors) {
    Buffer keys = {0};
    keys_encode(&game->room->keys, &keys);
    bool stored = game->lobby->services->store->write_keys(game->recording.journal,
                                                           buffer_bytes(&keys), errors);
    ARRAY_FREE(&keys);
    return game->recording.keys_stored = stored;
}

static bool store_journal(Game *game, Errors *errors) {
    Store *store = game->lobby->services->store;
    Recording *recording = &game->recording;
    Recorder *recorder = &game->recorder;
    if (!store->write(recording->journal, recording->stored_bytes, buffer_bytes(&recorder->journal),
                      errors)) {
        return false;
    }
    recording->stored_bytes += recorder->journal.count;
    // A write comes once a second, which is too seldom to keep memory for.
    ARRAY_FREE(&recorder->journal);
    if (recorder->wants_sync) {
        recorder->wants_sync = false;
        store->sync(recording->journal);
    }
    return true;
}

static void report(Game *game, bool failing, const Errors *errors) {
    Lobby *lobby = game->lobby;
    if (failing) {
        LogEvent event = {LOG_ERROR, "recording_fails", .room = game->room->name};
        services_log_errors(lobby->services, event, errors);
    } else {
        lobby_log(lobby, (LogEvent){LOG_INFO, "recording_works", .room = game->room->name});
    }
    NoticeKind kind = failing ? NOTICE_RECORDING_FAILS : NOTICE_RECORDING_WORKS;
    audience_tell(game, &(Message){MESSAGE_NOTICE, .notice.kind = kind});
}

static bool attempt(Game *game) {
    Recording *recording = &game->recording;
    Errors errors = {0};
    // Keys first: a seat in the journal must have its token.
    bool stored = (recording->keys_stored || store_keys(game, &errors)) &&
                  (game->recorder.journal.count == 0 || store_journal(game, &errors));
    if (stored == recording->failing) {
        report(game, !stored, &errors);
    }
    errors_deinit(&errors);
    recording->failing = !stored;
    recording->retry_ms = game->lobby->now_ms + RECORDING_RETRY_MS;
    game->lobby->counters.journal_errors += !stored;
    return stored;
}

bool recording_store(Game *game) {
    const Recording *recording = &game->recording;
    if (game->recorder.journal.count == 0 && recording->keys_stored) {
        return true;
    }
    return (!recording->failing || game->lobby->now_ms >= recording->retry_ms) && attempt(game);
}

void recording_bound_backlog(Game *game) {
    const Recording *recording = &game->recording;
    if (recording->failing && !recording->finished &&
        game->recorder.journal.count > RECORDING_BACKLOG_BYTES_MAX) {
        recorder_skip(&game->recorder, recording->stored_bytes == 0 ? &game->room->label : NULL);
    }
}

bool recording_checkpoint(Game *game) {
    if (!game->recording.finished) {
        recorder_checkpoint(&game->recorder);
    }
    return attempt(game);
}

bool recording_finish(Game *game) {
    if (!game->recording.finished) {
        recorder_finish(&game->recorder);
        game->recording.finished = true;
    }
    return attempt(game);
}
