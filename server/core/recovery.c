// Recovering rooms.
#include "server/core/recovery.h"

#include "common/replay/rerun.h"
#include "server/core/game.h"
#include "server/core/lobby.h"
#include "server/core/recording.h"

typedef enum {
    FOUND_RUINED,     // No match can be had from the journal.
    FOUND_UNREADABLE, // The disk is no good; the journal is left for another day.
    FOUND_UNBORN,     // The crash came before there was a match.
    FOUND_FINISHED,   // The crash came before it was archived.
    FOUND_RESUMED,
    FOUND_SALVAGED, // Resumed from the last whole record before some damage.
} Finding;

// What is logged along with the errors, and what becomes of a journal that no game has taken over.
static const struct {
    const char *event;
    JournalFate fate;
} FINDINGS[] = {
    [FOUND_RUINED] = {"journal_set_aside", JOURNAL_KEEP},
    [FOUND_UNREADABLE] = {"journal_unreadable", JOURNAL_KEEP},
    [FOUND_UNBORN] = {.fate = JOURNAL_DISCARD},
    [FOUND_FINISHED] = {.fate = JOURNAL_ARCHIVE},
    [FOUND_RESUMED] = {0},
    [FOUND_SALVAGED] = {.event = "journal_salvaged"},
};

typedef struct {
    Room *room;
    Store *store;
    Journal *journal;
    Contents *contents;
    Errors errors;
    size_t checkpoint_bytes; // Of the journal's last record, if that is a checkpoint; else 0.
    bool waited_in_vain;
} Recovery;

static Recovery recovery_begin(Room *room, Contents *contents) {
    Store *store = room->lobby->services->store;
    return (Recovery){room, store, store->open(store, &room->id), .contents = contents};
}

// Rooms with the same content share one copy.
static Contents offered_contents(const Lobby *lobby) {
    Contents contents = {0};
    ARRAY_EACH (map, &lobby->maps) {
        ARRAY_PUSH(&contents, content_retain(map->content));
    }
    return contents;
}

// Gives the room a game that goes on from the replay's end, after `stored_bytes` of its journal.
static bool resume(Recovery *recovery, const Replay *replay, size_t stored_bytes) {
    Room *room = recovery->room;
    World world;
    if (!replay_world_at(replay, replay->ticks, &world, room->id.text, &recovery->errors)) {
        return false;
    }
    Game *game = game_create(room, replay->content, recovery->journal);
    game->recording.stored_bytes = stored_bytes;
    recorder_resume(&game->recorder, world);
    room->label = replay->label;
    // Without its keys, a room that was private stays so, and nobody can prove that a seat is
    // theirs.
    if (!room_is_private(room) && !room->label.room[0]) {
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
    return true;
}

// Whether the last server resumed the match, and saved it again without an order in between.
static bool has_waited_in_vain(const Replay *replay) {
    if (replay->marks.count < 2) {
        return false;
    }
    RecordCursor cursor = replay_cursor(replay, &replay->marks.items[replay->marks.count - 2]);
    Record record;
    bool in_vain =
        record_cursor_next(&cursor, &record) && record.checkpoint.role == CHECKPOINT_RESUMES;
    while (in_vain && record_cursor_next(&cursor, &record)) {
        in_vain = record.kind != RECORD_ORDER;
    }
    record_cursor_deinit(&cursor);
    return in_vain;
}

static Finding resume_whole(Recovery *recovery, const Replay *replay, Bytes file) {
    bool damaged = recovery->errors.count > 0;
    Bytes whole = {file.data, REPLAY_PREFIX_BYTES + replay->records.count};
    if (!resume(recovery, replay, whole.size)) {
        return FOUND_RUINED;
    }
    if (damaged) {
        recording_replace_damaged(recovery->room->game, whole);
        return FOUND_SALVAGED;
    }
    Bytes last = bytes_from(file, REPLAY_PREFIX_BYTES + replay_mark_at(replay, TICKS_MAX)->offset);
    recovery->checkpoint_bytes = record_size(last.data) == last.size ? last.size : 0;
    recovery->waited_in_vain = has_waited_in_vain(replay);
    return FOUND_RESUMED;
}

static Finding examine(Recovery *recovery, Bytes file) {
    if (journal_is_unborn(file)) {
        return FOUND_UNBORN;
    }
    Source source = {recovery->room->id.text, file};
    Storage storage;
    if (!replay_prefix_read(source, &storage, &recovery->errors)) {
        return FOUND_RUINED;
    }
    if (storage != STORAGE_PLAIN) {
        errors_add(&recovery->errors, (Place){source.name, 0},
                   "this is a finished replay, not a journal");
        return FOUND_RUINED;
    }
    Replay replay;
    if (!replay_salvage(&replay, source, recovery->contents, &recovery->errors)) {
        return FOUND_RUINED;
    }
    Finding finding = replay.complete ? FOUND_FINISHED : resume_whole(recovery, &replay, file);
    replay_close(&replay);
    return finding;
}

static void count_recoveries(Recovery *recovery, uint8_t count) {
    Errors ignored = {0}; // A full disk is no reason to lose the match.
    recovery->room->keys.recoveries = count;
    room_store_keys(recovery->room, recovery->journal, &ignored);
    errors_deinit(&ignored);
}

static Finding examine_with_care(Recovery *recovery, Bytes file, Bytes keys) {
    Room *room = recovery->room;
    room_keys_deinit(&room->keys);
    room_keys_decode(&room->keys, keys);
    if (room->keys.recoveries >= RECOVERIES_MAX) {
        errors_add(&recovery->errors, (Place){room->id.text, 0},
                   "the server has stopped %d times while recovering it", RECOVERIES_MAX);
        return FOUND_RUINED;
    }
    count_recoveries(recovery, (uint8_t)(room->keys.recoveries + 1));
    Finding finding = examine(recovery, file);
    count_recoveries(recovery, 0);
    return finding;
}

// Reads the whole journal. Gives the room its game, or else deals with the journal.
static Finding recover(Recovery *recovery) {
    Room *room = recovery->room;
    Store *store = recovery->store;
    Buffer file = {0};
    Buffer keys = {0};
    Finding finding = store->load(store, &room->id, &file, &keys, &recovery->errors)
                          ? examine_with_care(recovery, buffer_bytes(&file), buffer_bytes(&keys))
                          : FOUND_UNREADABLE;
    ARRAY_FREE(&keys);
    ARRAY_FREE(&file);
    if (finding == FOUND_RUINED) {
        store->set_aside(store, &room->id, &recovery->errors);
    }
    if (!room->game) {
        store->close(recovery->journal, FINDINGS[finding].fate);
    }
    lobby_report_store(room->lobby, FINDINGS[finding].event, &recovery->errors);
    return finding;
}

static bool expects_nobody(const Recovery *recovery) {
    const View *view = game_view(recovery->room->game);
    return view->match.phase != PHASE_LOBBY && !match_is_over(&view->match) &&
           (ballot_of(view).awaited == 0 || recovery->waited_in_vain);
}

static void restore(Lobby *lobby, const MatchId *id, Contents *contents) {
    Room *room = NEW(Room);
    room->lobby = lobby;
    room->id = *id;
    Recovery recovery = recovery_begin(room, contents);
    lobby->has_unread_journals |= recover(&recovery) == FOUND_UNREADABLE;
    if (!room->game) {
        room_keys_deinit(&room->keys);
        free(room);
        return;
    }
    room_enlist(room);
    lobby_log(lobby, (LogEvent){LOG_INFO, "room_recovered", .room = room->name});
    if (!expects_nobody(&recovery)) {
        recording_store(room->game);
    } else if (recovery.checkpoint_bytes > 0) {
        // The journal is left untouched, or every restart would make it longer and look like play.
        room_sleep(room, recovery.checkpoint_bytes);
    } else {
        room_save_and_sleep(room);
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

// A sleeping room's header and last checkpoint, which make a journal by themselves.
static bool read_ends(const Recovery *recovery, Buffer *ends, uint64_t *file_size) {
    Store *store = recovery->store;
    const Room *room = recovery->room;
    Excerpt start = {.size_max = REPLAY_PREFIX_BYTES + RECORD_HEAD_BYTES};
    if (!store->read(store, SHELF_JOURNALS, &room->id, &start, ends) ||
        ends->count < start.size_max) {
        return false;
    }
    *file_size = start.file_size;
    size_t header_bytes = record_size(ends->items + REPLAY_PREFIX_BYTES);
    Excerpt header = {ends->count, .size_max = header_bytes - RECORD_HEAD_BYTES};
    Excerpt last = {start.file_size - room->checkpoint_bytes, .size_max = room->checkpoint_bytes};
    return store->read(store, SHELF_JOURNALS, &room->id, &header, ends) &&
           store->read(store, SHELF_JOURNALS, &room->id, &last, ends);
}

// Takes the same time however long the match has been. Whatever is wrong is left for recover to
// find again and report.
static bool resume_from_ends(Recovery *recovery) {
    Buffer ends = {0};
    uint64_t file_size = 0;
    Replay replay = {0};
    bool resumed = read_ends(recovery, &ends, &file_size) &&
                   replay_open_among(&replay, (Source){"", buffer_bytes(&ends)}, recovery->contents,
                                     &recovery->errors) &&
                   resume(recovery, &replay, (size_t)file_size);
    replay_close(&replay);
    ARRAY_FREE(&ends);
    errors_deinit(&recovery->errors);
    return resumed;
}

bool recovery_wake(Room *room) {
    Contents contents = offered_contents(room->lobby);
    Recovery recovery = recovery_begin(room, &contents);
    Finding finding = resume_from_ends(&recovery) ? FOUND_RESUMED : recover(&recovery);
    contents_deinit(&contents);
    if (room->game) {
        recording_store(room->game);
        return true;
    }
    if (finding != FOUND_UNREADABLE) {
        room_remove(room);
    }
    return false;
}
