// What each way of ending may cost a match, and the check that it cost no more.
//
//     SIGTERM      nothing
//     kill -9      no command, and at most a second of game time
//     power cut    the current wave; the one before too, if its sync was still under way
//     full disk    with any of those, all since the players were warned
#include "common/base/text.h"
#include "common/replay/replay.h"
#include "server/core/recording.h"
#include "tests/faults/trial.h"

Account *ledger_find(const Trial *trial, const char *match) {
    ARRAY_EACH (account, &trial->ledger) {
        if (text_equal(account->id.text, match)) {
            return account;
        }
    }
    return NULL;
}

Standing standing_of(const World *world) {
    Standing standing = {.tick = world->view.tick, .match = world->view.match};
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        standing.last_commands[seat] = world_last_command(world, seat);
        if (seat_is_playing(&world->view.seats[seat])) {
            standing.players[seat] = world->view.names[seat];
        }
    }
    return standing;
}

static void watch_game(Trial *trial, const Game *game) {
    uint64_t now_ms = trial->world.now_ms;
    if (!ledger_find(trial, game->room->id.text)) {
        ARRAY_PUSH(&trial->ledger, (Account){.id = game->room->id});
    }
    Account *account = ledger_find(trial, game->room->id.text);
    Standing before = account->latest;
    account->latest = standing_of(&game->recorder.world);
    account->was_over |= match_is_over(&account->latest.match);
    if (account->synced_ms > 0 && now_ms > account->synced_ms) {
        account->durable = account->syncing;
        account->synced_ms = 0;
    }
    if (game->recording.failing) {
        uint64_t slack_ms = RECORDING_RETRY_MS + 2 * SWEEP_INTERVAL_MS;
        if (!trial->world.disk.full && now_ms > trial->disk_clears_ms + slack_ms &&
            now_ms > trial->world.stalled_until_ms + slack_ms) {
            TRIAL_FAIL(trial, account->id.text, "it is not stored, though the disk has space");
        }
        return;
    }
    account->stored = account->latest;
    if (account->latest.match.wave > before.match.wave && account->synced_ms == 0) {
        account->syncing = before;
        account->synced_ms = now_ms + VIRTUAL_CHORE_MS_MAX + VIRTUAL_STEP_MS;
    }
}

void ledger_watch(VirtualWorld *world) {
    ARRAY_EACH (game, &world->lobby.games) {
        watch_game(CONTAINER_OF(world, Trial, world), *game);
    }
}

static bool has_player(const Standing *standing, const Actor *actor) {
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (text_equal(name_text(&standing->players[seat]).text, actor->name)) {
            return true;
        }
    }
    return false;
}

static void allow_loss(Trial *trial, Account *account, Standing floor) {
    ARRAY_PUSH(&account->losses, (Loss){trial->world.lives, floor});
    account->stored = floor;
    // A welcome may still be on its way, so whoever the floor lacks may be of this match.
    ARRAY_EACH (entry, &trial->cast) {
        Actor *actor = *entry;
        actor->may_lose_seat |= !has_player(&floor, actor) &&
                                (has_player(&account->latest, actor) ||
                                 text_equal(actor->client->viewer.welcome.match, account->id.text));
    }
}

void ledger_close_life(Trial *trial, Ending ending) {
    ARRAY_EACH (account, &trial->ledger) {
        bool warned = memcmp(&account->stored, &account->latest, sizeof(Standing)) != 0;
        if (ending == ENDING_POWER_CUT) {
            account->lost_power = true;
            allow_loss(trial, account, account->durable);
        } else if (warned) {
            allow_loss(trial, account, account->stored);
        }
        bool exact = ending == ENDING_STOP && !warned && !trial->world.disk.full;
        account->ticks_spared = exact ? 0 : TICKS_PER_SECOND;
        account->owed = account->latest = account->stored;
        account->is_owed = true;
        account->synced_ms = 0;
    }
}

bool ledger_is_finished(Trial *trial, const Account *account) {
    const VirtualFiles *files = virtual_disk_files(&trial->world.disk, account->id.text);
    Errors errors = {0};
    Replay replay;
    bool finished = replay_open(&replay, (Source){"", virtual_files_recording(files)}, &errors) &&
                    replay.complete;
    replay_close(&replay);
    errors_deinit(&errors);
    return finished;
}

static void check_account(Trial *trial, const Account *account) {
    const char *id = account->id.text;
    const Room *room = virtual_find_room(&trial->world, id);
    if (!room) {
        if (account->owed.match.phase != PHASE_LOBBY && !ledger_is_finished(trial, account)) {
            TRIAL_FAIL(trial, id, "it did not come back");
        }
        return;
    }
    RoomStatus status = room_status(room);
    if (status.tick < account->owed.tick - account->ticks_spared) {
        TRIAL_FAIL(trial, id, "it came back at tick %d, but had reached %d", status.tick,
                   account->owed.tick);
    }
    if (!status.paused && (status.phase == PHASE_BUILD || status.phase == PHASE_BATTLE)) {
        TRIAL_FAIL(trial, id, "it came back running");
    }
}

void ledger_check_recovery(Trial *trial) {
    ARRAY_EACH (account, &trial->ledger) {
        if (account->is_owed) {
            check_account(trial, account);
        }
        // One that came back asleep has not been watched, and may have lost its spare second.
        const Room *room = virtual_find_room(&trial->world, account->id.text);
        if (room) {
            account->stored.tick = account->latest.tick = room_status(room).tick;
        }
        account->is_owed = false;
    }
}
