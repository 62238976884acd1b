// Recovering rooms.
#include "server/core/recovery.h"

#include "common/base/text.h"
#include "common/replay/rerun.h"
#include "server/core/game.h"
#include "server/core/lobby.h"
#include "server/core/recording.h"

typedef enum {
    RECOVERY_FAILED,     // The journal is no good.
    RECOVERY_UNREADABLE, // The disk is no good; the journal is left for another day.
    RECOVERY_UNBORN,     // The crash came before there was a match.
    RECOVERY_FINISHED,   // The crash came before it was archived.
    RECOVERY_RESUMED,
} RecoveryResult;

typedef struct {
    Room *room;
    Store *store;
    Journal *journal;
    Contents *contents;
    Buffer bytes;
    Errors errors;
} Recovery;

// Rooms with the same content share one copy.
static Contents offered_contents(const Lobby *lobby) {
    Contents contents = {0};
    ARRAY_EACH (map, &lobby->maps) {
        ARRAY_PUSH(&contents, content_retain(map->content));
    }
    return contents;
}

static void resume(Recovery *recovery, const Replay *replay, World world) {
    Room *room = recovery->room;
    Game *game = game_create(room, replay->content, recovery->journal);
    game->recording.stored_bytes = REPLAY_PREFIX_BYTES + replay->records.count;
    recorder_resume(&game->recorder, world);
    room->label = replay->label;
    // Without its keys, a room that was private stays so, and nobody can prove that a seat is
    // theirs.
    if (!room->keys.invite[0] && !room->label.room[0]) {
        invite_make(room->keys.invite, room->lobby->services->draw(room->lobby->services));
    }
    const View *view = game_view(game);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (!view->seats[seat].bot && token_is_blank(&room->keys.seats[seat])) {
            recorder_order(&game->recorder, &(Order){seat, .command.kind = COMMAND_LEAVE});
        }
    }
    if (view_person_count(view) > 0) {
        recorder_order(&game->recorder, &(Order){.command.kind = COMMAND_SUSPEND});
    }
}

static RecoveryResult replay_journal(Recovery *recovery) {
    const char *id = recovery->room->id.text;
    Source source = {id, buffer_bytes(&recovery->bytes)};
    if (journal_is_unborn(source.bytes)) {
        return RECOVERY_UNBORN;
    }
    Storage storage = STORAGE_PLAIN;
    Replay replay;
    if (!replay_prefix_read(source, &storage, &recovery->errors) ||
        !replay_open_among(&replay, source, recovery->contents, &recovery->errors)) {
        return RECOVERY_FAILED;
    }
    RecoveryResult outcome = replay.complete ? RECOVERY_FINISHED : RECOVERY_FAILED;
    World world;
    if (storage != STORAGE_PLAIN) {
        errors_add(&recovery->errors, (Place){id, 0}, "this is a finished replay, not a journal");
        outcome = RECOVERY_FAILED;
    } else if (!replay.complete &&
               replay_world_at(&replay, replay.ticks, &world, id, &recovery->errors)) {
        resume(recovery, &replay, world);
        outcome = RECOVERY_RESUMED;
    }
    replay_close(&replay);
    return outcome;
}

static void count_recovery(Recovery *recovery, uint8_t count) {
    recovery->room->keys.recoveries = count;
    Buffer keys = {0};
    Errors ignored = {0}; // A full disk is no reason to lose the match.
    keys_encode(&recovery->room->keys, &keys);
    recovery->store->write_keys(recovery->journal, buffer_bytes(&keys), &ignored);
    errors_deinit(&ignored);
    ARRAY_FREE(&keys);
}

static RecoveryResult attempt(Recovery *recovery) {
    Room *room = recovery->room;
    Buffer keys = {0};
    bool loaded = recovery->store->load(recovery->store, &room->id, &recovery->bytes, &keys,
                                        &recovery->errors);
    if (loaded) {
        keys_deinit(&room->keys);
        keys_decode(&room->keys, buffer_bytes(&keys));
    }
    ARRAY_FREE(&keys);
    if (!loaded) {
        return RECOVERY_UNREADABLE;
    }
    if (room->keys.recoveries >= RECOVERIES_MAX) {
        errors_add(&recovery->errors, (Place){room->id.text, 0},
                   "the server has stopped %d times while recovering it", RECOVERIES_MAX);
        return RECOVERY_FAILED;
    }
    count_recovery(recovery, (uint8_t)(room->keys.recoveries + 1));
    RecoveryResult outcome = replay_journal(recovery);
    count_recovery(recovery, 0);
    return outcome;
}

// Gives the room its game, or deals with its journal.
static RecoveryResult recover(Room *room, Contents *contents) {
    Services *services = room->lobby->services;
    Store *store = services->store;
    Recovery recovery = {.room = room,
                         .store = store,
                         .contents = contents,
                         .journal = store->open(store, &room->id)};
    RecoveryResult outcome = attempt(&recovery);
    if (outcome != RECOVERY_RESUMED) {
        store->close(recovery.journal, outcome == RECOVERY_UNBORN     ? JOURNAL_DISCARD
                                       : outcome == RECOVERY_FINISHED ? JOURNAL_ARCHIVE
                                                                      : JOURNAL_KEEP);
    }
    if (outcome == RECOVERY_FAILED) {
        store->set_aside(store, &room->id, &recovery.errors);
    }
    room->lobby->counters.journal_errors += recovery.errors.count > 0;
    const char *event = outcome == RECOVERY_FAILED ? "journal_set_aside" : "journal_unreadable";
    services_log_errors(services, (LogEvent){.level = LOG_ERROR, .name = event}, &recovery.errors);
    errors_deinit(&recovery.errors);
    ARRAY_FREE(&recovery.bytes);
    return outcome;
}

static bool is_abandoned(const View *view) {
    bool awaited = false;
    for (const Seat *seat = view->seats; seat < view->seats + SEATS_MAX; seat++) {
        awaited |= seat->status == SEAT_AWAITED;
    }
    return !awaited && view->match.phase != PHASE_LOBBY && !match_is_over(&view->match);
}

static void restore(Lobby *lobby, const MatchId *id, Contents *contents) {
    Room *room = NEW(Room);
    room->lobby = lobby;
    room->id = *id;
    RecoveryResult outcome = recover(room, contents);
    lobby->has_unread_journals |= outcome == RECOVERY_UNREADABLE;
    if (outcome != RECOVERY_RESUMED) {
        keys_deinit(&room->keys);
        free(room);
        return;
    }
    room_enlist(room);
    lobby_log(lobby, (LogEvent){LOG_INFO, "room_recovered", .room = room->name});
    // Nothing is added to the journal of a room that nobody is expected in, or it would grow with
    // every restart.
    if (is_abandoned(game_view(room->game))) {
        room_sleep(room);
    } else {
        recording_store(room->game);
    }
}

bool recovery_restore_all(Lobby *lobby, Errors *errors) {
    Store *store = lobby->services->store;
    MatchIds ids = {0};
    bool listed = store->list(store, &ids, errors);
    Contents contents = offered_contents(lobby);
    // The newest first: a power cut can revive a finished match whose name another has since taken.
    for (size_t i = ids.count; i-- > 0;) {
        restore(lobby, &ids.items[i], &contents);
    }
    contents_deinit(&contents);
    ARRAY_FREE(&ids);
    return listed;
}

bool recovery_wake(Room *room) {
    Contents contents = offered_contents(room->lobby);
    RecoveryResult outcome = recover(room, &contents);
    contents_deinit(&contents);
    if (outcome == RECOVERY_RESUMED) {
        recording_store(room->game);
    } else if (outcome != RECOVERY_UNREADABLE) {
        room_remove(room);
    }
    return outcome == RECOVERY_RESUMED;
}
