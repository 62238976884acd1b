// Matches across the server's lives, and on a full disk.
#include "server/core/recording.h"
#include "tests/server/core/harness.h"
#include "tests/support/journals.h"

SUITE(recovery);

static void kill_and_start(VirtualWorld *world) {
    virtual_kill(world);
    virtual_start(world);
}

Test(recovery, a_match_waits_until_all_are_back) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 2, 2);
    VirtualClient *bob = world->clients.items[1];
    int32_t tick = harness_world(ann)->view.tick;
    kill_and_start(world);
    virtual_client_drop(bob, SECONDS(20));
    cr_assert_gt(harness_world(ann)->view.tick, tick - TICKS_PER_SECOND);
    tick = harness_world(ann)->view.tick;

    virtual_run(world, SECONDS(19));
    assert_in_room(ann);
    cr_assert_eq(ann->viewer.view.match.pause, PAUSE_WAITING);
    cr_assert_eq(ann->viewer.view.tick, tick);
    harness_await_return(bob);
    cr_assert_eq(ann->viewer.view.match.pause, PAUSE_NONE);
    cr_assert(ann->viewer.welcome.seat == 0 && bob->viewer.welcome.seat == 1);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

Test(recovery, those_present_may_vote_to_go_on) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 2, 2);
    kill_and_start(world);
    virtual_client_drop(world->clients.items[1], NEVER_MS);
    harness_await_return(ann);
    cr_assert_eq(harness_command(ann, (Command){.kind = COMMAND_RESUME}), REFUSAL_NONE);
    cr_assert_eq(ann->viewer.view.seats[1].status, SEAT_AWAY);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

// The hash of the match as a stop would leave it at this moment.
static Hash hash_when_suspended(const VirtualClient *client) {
    Game *game = virtual_room_of(client)->game;
    game->lobby->now_ms = client->world->now_ms;
    game_catch_up(game);
    Words words = {0};
    World copy;
    cr_assert(world_restore(&copy, game->content, world_describe(harness_world(client), &words)));
    world_order(&copy, &(Order){.command.kind = COMMAND_SUSPEND});
    Hash hash = world_hash(&copy);
    world_deinit(&copy);
    ARRAY_FREE(&words);
    return hash;
}

Test(recovery, a_stop_loses_nothing) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 2, 3);
    virtual_run(world, 370);
    Hash hash = hash_when_suspended(ann);
    harness_restart(world);
    cr_assert_eq(world_hash(harness_world(ann)), hash);
    harness_settle(world);
    assert_closed(ann, CLOSE_STOPPING);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

// As if other rules had written it, whose hashes these rules cannot arrive at.
static void claim_other_hashes(Record *record) {
    record_claim_other_rules(record);
    if (record->kind == RECORD_PROGRESS) {
        record->progress.hash = 1;
    }
}

static void change_rules(Buffer *journal) {
    Buffer changed = journal_edit(journal, claim_other_hashes);
    ARRAY_FREE(journal);
    *journal = changed;
}

Test(recovery, a_match_resumes_under_other_rules) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 2);
    Hash hash = hash_when_suspended(ann);
    virtual_stop(world);
    change_rules(&harness_files(ann)->journal);
    virtual_start(world);
    cr_assert_eq(world_hash(harness_world(ann)), hash);

    // After a kill there is no last checkpoint, and the orders since the wave began are tried
    // again.
    RUN_UNTIL(world, ann->viewer.view.match.wave == 3);
    virtual_run(world, SECONDS(2));
    int32_t tick = harness_world(ann)->view.tick;
    virtual_kill(world);
    change_rules(&harness_files(ann)->journal);
    virtual_start(world);
    cr_assert_gt(harness_world(ann)->view.tick, tick - TICKS_PER_SECOND);
    cr_assert_eq(harness_finish(ann), VERDICT_OTHER_RULES);
}

Test(recovery, a_match_that_a_power_cut_revives_does_not_take_a_newer_ones_name) {
    VirtualWorld *world = harness_open();
    VirtualClient *earlier = harness_battle(world, ROOM, 1, 2);
    VirtualFiles *files = harness_files(earlier);
    Buffer synced = {0};
    buffer_append(&synced, buffer_bytes(&files->journal));
    harness_finish(earlier);
    VirtualClient *later = harness_battle(world, ROOM, 1, 1);
    virtual_kill(world);
    ARRAY_FREE(&files->journal);
    files->journal = synced;
    virtual_start(world);
    cr_assert_str_eq(virtual_room_of(later)->name, ROOM);
    cr_assert_eq(harness_finish(later), VERDICT_SAME);
}

Test(recovery, a_private_room_that_has_lost_its_keys_stays_private) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_CREATE_PRIVATE, "");
    harness_command(ann, (Command){.kind = COMMAND_START});
    virtual_kill(world);
    harness_files(ann)->keys.items[0] ^= 1;
    virtual_start(world);
    const Room *room = virtual_room_of(ann);
    assert_closed(harness_join(world, JOIN_EXISTING, room->name), CLOSE_NO_SUCH_ROOM);
    // The operator can read its new invite, and hand that out.
    Room asleep = *room;
    VirtualClient *invited = harness_join(world, JOIN_EXISTING, asleep.keys.invite);
    assert_in_room(invited);
    cr_assert_str_eq(invited->viewer.welcome.invite, asleep.keys.invite);
}

Test(recovery, a_full_disk_is_told_and_the_match_goes_on) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 1);
    world->disk.full = true;
    RUN_UNTIL(world, ann->viewer.view.match.wave == 3);
    cr_assert_eq(ann->notices[NOTICE_RECORDING_FAILS], 1);
    assert_logged(world, "recording_fails " ROOM);
    cr_assert_eq(harness_join(world, JOIN_SPECTATE, ROOM)->notices[NOTICE_RECORDING_FAILS], 1);
    assert_closed(harness_join(world, JOIN_OPEN, "another"), CLOSE_STORAGE_FULL);

    world->disk.full = false;
    RUN_UNTIL(world, ann->notices[NOTICE_RECORDING_WORKS] == 1);
    assert_logged(world, "recording_works " ROOM);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

Test(recovery, what_a_full_disk_held_back_is_stored_with_nobody_there) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    world->disk.full = true;
    harness_command(ann, (Command){COMMAND_ENDLESS, .value = true});
    virtual_client_drop(ann, NEVER_MS);
    harness_settle(world);
    world->disk.full = false;
    virtual_run(world, RECORDING_RETRY_MS + SWEEP_INTERVAL_MS);
    kill_and_start(world);
    cr_assert(harness_world(ann)->view.match.endless);
}

Test(recovery, players_return_to_a_match_whose_victory_a_full_disk_lost) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 5);
    world->disk.full = true;
    RUN_UNTIL(world, ann->viewer.view.match.phase == PHASE_VICTORY);
    virtual_stop(world);
    world->disk.full = false;
    virtual_start(world);
    harness_await_return(ann);
    cr_assert_eq(ann->viewer.view.match.phase, PHASE_BATTLE);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

Test(recovery, a_backlog_past_its_limit_leaves_a_gap_and_no_more) {
    VirtualWorld *world = harness_open();
    world->lobby.settings.max_speed = SPEED_MAX;
    VirtualClient *ann = harness_battle(world, ROOM, 1, 1);
    ann->plays = false;
    harness_command(ann, (Command){.kind = COMMAND_PAUSE});
    harness_command(ann, (Command){COMMAND_SPEED, .value = SPEED_MAX});
    world->disk.full = true;
    const Buffer *backlog = &virtual_room_of(ann)->game->recorder.journal;
    size_t most = 0;
    while (backlog->count >= most) {
        most = backlog->count;
        cr_assert_lt(most, RECORDING_BACKLOG_BYTES_MAX * 9 / 8);
        while (viewer_command(&ann->viewer, (Command){COMMAND_AUTO_START, .value = false})) {
        }
        virtual_run(world, VIRTUAL_STEP_MS);
    }
    cr_assert_gt(most, RECORDING_BACKLOG_BYTES_MAX * 7 / 8);
    RUN_UNTIL(world, ann->viewer.pending.count == 0);

    world->disk.full = false;
    RUN_UNTIL(world, ann->notices[NOTICE_RECORDING_WORKS] == 1);
    cr_assert_lt(harness_files(ann)->journal.count, RECORDING_BACKLOG_BYTES_MAX / 8);
    Hash hash = hash_when_suspended(ann);
    kill_and_start(world);
    cr_assert_eq(world_hash(harness_world(ann)), hash);
    cr_assert_eq(harness_command(ann, (Command){.kind = COMMAND_RESUME}), REFUSAL_NONE);
    ann->plays = true;
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

Test(recovery, a_journal_that_cannot_be_read_is_not_called_over) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_start(world, ROOM);
    harness_leave(ann);
    RUN_UNTIL(world, world->lobby.games.count == 0);
    for (int32_t attempt = 0; attempt < 4; attempt++) {
        world->disk.unreadable = attempt < 3;
        if (attempt >= 2) {
            harness_restart(world);
        }
        VirtualClient *again = virtual_client_create(world, "");
        again->token = ann->token;
        harness_enter(again, JOIN_RETURN, ROOM);
        if (world->disk.unreadable) {
            assert_closed(again, CLOSE_UNREADABLE);
        } else {
            assert_in_room(again);
        }
    }
}
