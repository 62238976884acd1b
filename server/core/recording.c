// Storing journals and keys.
#include "server/core/recording.h"

#include "server/core/audience.h"
#include "server/core/lobby.h"

static bool store_keys(Game *game, Errors *errors) {
    Recording *recording = &game->recording;
    return recording->keys_stored = room_store_keys(game->room, recording->journal, errors);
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

static void start_afresh(Game *game, Shelf shelf_for_old) {
    game->lobby->services->store->preserve(game->recording.journal, shelf_for_old);
    game->recording.stored_bytes = 0;
}

void recording_replace_damaged(Game *game, Bytes whole) {
    Buffer journal = {0};
    buffer_append(&journal, whole);
    buffer_append(&journal, buffer_bytes(&game->recorder.journal));
    ARRAY_FREE(&game->recorder.journal);
    game->recorder.journal = journal;
    start_afresh(game, SHELF_DAMAGED);
}

void recording_keep_bounds(Game *game) {
    const Recording *recording = &game->recording;
    const MatchLabel *label = &game->room->label;
    if (recording->finished) {
        return;
    }
    if (recording->failing) {
        if (game->recorder.journal.count > RECORDING_BACKLOG_BYTES_MAX) {
            recorder_skip(&game->recorder, recording->stored_bytes == 0 ? label : NULL);
        }
    } else if (recording->stored_bytes > (size_t)game->lobby->settings.journal_bytes_max &&
               recording_checkpoint(game)) {
        lobby_log(game->lobby, (LogEvent){LOG_INFO, "journal_split", .room = game->room->name});
        start_afresh(game, SHELF_REPLAYS);
        recorder_skip(&game->recorder, label);
        recording_store(game);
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
