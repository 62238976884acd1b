// The checks at a trial's end: the recordings against what the players were told, and secrets.
#include "common/base/text.h"
#include "common/replay/rerun.h"
#include "tests/faults/trial.h"

// A player's command, as a recording has it.
typedef struct {
    NameText player;
    int32_t seat;
    int32_t number;
    Command command;
} Entry;

typedef struct {
    ARRAY(Entry) entries;
    Standing first; // A change of map starts the journal afresh, from here.
    int32_t files;
} Book;

// Adds one of the match's files; a journal that was split has several.
static void read_book(const Replay *replay, Book *book) {
    RecordCursor cursor = replay_cursor(replay, replay->marks.items);
    Record record;
    World world;
    Standing seated = {0};
    if (record_cursor_next(&cursor, &record) &&
        world_restore(&world, replay->content, record.checkpoint.world)) {
        seated = standing_of(&world);
        world_deinit(&world);
    }
    if (book->files++ == 0 || seated.match.phase == PHASE_LOBBY) {
        book->first = seated;
    }
    while (record_cursor_next(&cursor, &record)) {
        Order order = record.kind == RECORD_ORDER ? record_to_order(&record) : (Order){0};
        if (order.number > 0) {
            ARRAY_PUSH(&book->entries, (Entry){name_text(&seated.players[order.seat]), order.seat,
                                               order.number, order.command});
        } else if (record.kind == RECORD_ORDER && order.command.kind == COMMAND_JOIN) {
            seated.players[order.seat] = order.name;
        }
    }
    record_cursor_deinit(&cursor);
}

static bool is_in_book(const Book *book, const Actor *actor, const Answer *answer) {
    ARRAY_EACH (entry, &book->entries) {
        if (entry->number == answer->number && entry->seat == answer->seat &&
            text_equal(entry->player.text, actor->name) &&
            memcmp(&entry->command, &answer->command, sizeof(Command)) == 0) {
            return true;
        }
    }
    return answer->number <= book->first.last_commands[answer->seat];
}

static bool may_be_lost(const Account *account, const Answer *answer) {
    ARRAY_EACH (loss, &account->losses) {
        if (answer->life <= loss->life &&
            answer->number > loss->floor.last_commands[answer->seat]) {
            return true;
        }
    }
    return false;
}

static void check_commands(Trial *trial, const Account *account, const Book *book,
                           const Actor *actor) {
    int32_t last = 0;
    ARRAY_EACH (entry, &book->entries) {
        if (text_equal(entry->player.text, actor->name)) {
            if (entry->number <= last) {
                TRIAL_FAIL(trial, actor->name, "command %d was taken again", entry->number);
            }
            last = entry->number;
        }
    }
    ARRAY_EACH (answer, &actor->client->answers) {
        trial->tallies[TALLY_RESENDS] += answer->refusal == REFUSAL_REPEATED;
        if (answer->refusal != REFUSAL_NONE) {
            continue;
        }
        trial->tallies[TALLY_COMMANDS]++;
        trial->tallies[TALLY_BOTS] += answer->command.kind == COMMAND_ADD_BOT;
        trial->tallies[TALLY_PAUSES] += answer->command.kind == COMMAND_PAUSE;
        if (is_in_book(book, actor, answer)) {
            continue;
        }
        trial->tallies[TALLY_COMMANDS_LOST]++;
        if (!may_be_lost(account, answer)) {
            TRIAL_FAIL(trial, actor->name, "command %d was acknowledged and lost", answer->number);
        }
    }
}

static void check_secrets(Trial *trial, const char *subject, Bytes bytes) {
    ARRAY_EACH (actor, &trial->cast) {
        const char *invite = (*actor)->client->viewer.welcome.invite;
        const char *secrets[] = {TOKEN_MARKER, ADDRESS_MARKER, PASSWORD_MARKER, CHAT_MARKER,
                                 invite[0] ? invite + 1 : CHAT_MARKER};
        for (size_t i = 0; i < COUNT_OF(secrets); i++) {
            if (bytes.size > 0 && memmem(bytes.data, bytes.size, secrets[i], strlen(secrets[i]))) {
                TRIAL_FAIL(trial, subject, "it gives away %s", secrets[i]);
                return;
            }
        }
    }
}

// Returns whether the file holds the match's end.
static bool check_file(Trial *trial, const char *id, Bytes file, Book *book) {
    Replay replay;
    if (!replay_open(&replay, (Source){id, file}, trial->failures)) {
        return false;
    }
    Verification verification = replay_verify(&replay, RERUN_EFFORT_MAX);
    verification_report(&verification, id, trial->failures);
    check_secrets(trial, id, buffer_bytes(&replay.records));
    read_book(&replay, book);
    bool complete = replay.complete;
    trial->tallies[TALLY_MAP_CHANGES] +=
        complete && replay.content->hash != trial->world.maps[0]->hash;
    replay_close(&replay);
    return complete;
}

static void check_recording(Trial *trial, const Account *account, const VirtualFiles *files) {
    const char *id = account->id.text;
    Book book = {0};
    ARRAY_EACH (part, &files->parts) {
        check_file(trial, id, buffer_bytes(part), &book);
    }
    bool complete = check_file(trial, id, virtual_files_recording(files), &book);
    // A match that all its players walked out of is kept for them, asleep.
    if (complete == (virtual_find_room(&trial->world, id) != NULL)) {
        TRIAL_FAIL(trial, id, "it is neither finished nor asleep");
    }
    ARRAY_EACH (actor, &trial->cast) {
        if (text_equal((*actor)->client->viewer.welcome.match, id)) {
            check_commands(trial, account, &book, *actor);
        }
    }
    trial->tallies[TALLY_RECORDINGS]++;
    trial->tallies[TALLY_RETRIES] += (uint64_t)account->latest.match.retries;
    trial->tallies[TALLY_HOLES] += files->damaged.count;
    trial->tallies[TALLY_SPLITS] += files->parts.count;
    ARRAY_FREE(&book.entries);
}

static void check_files(Trial *trial, const Account *account) {
    const char *id = account->id.text;
    const VirtualFiles *files = virtual_disk_files(&trial->world.disk, id);
    if (!account->lost_power && files->set_aside.count + files->damaged.count > 0) {
        TRIAL_FAIL(trial, id, "it was found damaged");
    } else if (virtual_files_recording(files).size > 0) {
        check_recording(trial, account, files);
    } else if (account->stored.match.phase != PHASE_LOBBY) {
        TRIAL_FAIL(trial, id, "it has no recording");
    }
}

void audit(Trial *trial) {
    ARRAY_EACH (account, &trial->ledger) {
        check_files(trial, account);
    }
    ARRAY_EACH (actor, &trial->cast) {
        if ((*actor)->client->viewer.checksum_mismatches > 0) {
            TRIAL_FAIL(trial, (*actor)->name, "its view has differed from the server's");
        }
    }
    const char *log = buffer_text(&trial->world.log);
    check_secrets(trial, "the log", bytes_of_text(log));
    for (; (log = strstr(log, "room_asleep")); log++) {
        trial->tallies[TALLY_SLEEPS]++;
    }
}
