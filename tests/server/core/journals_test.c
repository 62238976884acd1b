// Journals that are torn, damaged, long or left alone for long.
#include "server/core/recovery.h"
#include "tests/server/core/harness.h"
#include "tests/support/journals.h"

SUITE(journals);

static Buffer copy_of(const Buffer *file) {
    Buffer copy = {0};
    buffer_append(&copy, buffer_bytes(file));
    return copy;
}

static void set_journal(VirtualFiles *files, Bytes bytes) {
    files->journal.count = 0;
    buffer_append(&files->journal, bytes);
}

Test(journals, a_torn_tail_is_cut_wherever_it_tore) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 2);
    virtual_kill(world);
    VirtualFiles *files = harness_files(ann);
    Buffer whole = copy_of(&files->journal);
    for (size_t lost = 200; lost > 0; lost--) {
        virtual_kill(world);
        set_journal(files, (Bytes){whole.items, whole.count - lost});
        virtual_start(world);
        cr_assert(virtual_room_of(ann), "with %zu bytes lost", lost);
    }
    ARRAY_FREE(&whole);
    cr_assert_eq(files->damaged.count, 0);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

// The tick of the last record that ends within so many bytes.
static int32_t tick_within(const Buffer *journal, size_t size) {
    Replay replay = journal_open(&(Buffer){journal->items, size, size});
    int32_t tick = replay.ticks;
    replay_close(&replay);
    return tick;
}

static void assert_last_kept(const VirtualCopies *copies, const Buffer *file) {
    cr_assert(copies->count > 0 &&
              bytes_equal(buffer_bytes(&copies->items[copies->count - 1]), buffer_bytes(file)));
}

Test(journals, a_match_goes_on_from_the_last_record_before_any_hole) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 2);
    virtual_run(world, SECONDS(3));
    virtual_kill(world);
    VirtualFiles *files = harness_files(ann);
    Buffer whole = copy_of(&files->journal);
    Replay replay = journal_open(&whole);
    // Whole records with sound checksums, as a disk's old blocks may hold.
    const uint8_t *stale = replay.records.items + replay.marks.items[0].offset;
    size_t stale_size = record_size(stale);
    for (size_t at = whole.count - stale_size - 400; at < whole.count - stale_size - 40; at++) {
        Buffer holed = copy_of(&whole);
        for (size_t i = 0; i < stale_size; i++) {
            holed.items[at + i] = at % 3 == 0 ? 0 : stale[i];
        }
        size_t first_bad = at;
        while (holed.items[first_bad] == whole.items[first_bad]) {
            first_bad++;
        }
        virtual_kill(world);
        set_journal(files, buffer_bytes(&holed));
        virtual_start(world);
        cr_assert_eq(harness_world(ann)->view.tick, tick_within(&whole, first_bad), "at %zu", at);
        assert_last_kept(&files->damaged, &holed);
        ARRAY_FREE(&holed);
    }
    replay_close(&replay);
    ARRAY_FREE(&whole);
    assert_logged(world, "journal_salvaged");
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

Test(journals, on_a_full_disk_the_match_goes_on_and_the_damaged_journal_is_not_touched) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 3);
    virtual_kill(world);
    VirtualFiles *files = harness_files(ann);
    files->journal.items[files->journal.count - 200] ^= 1;
    Buffer damaged = copy_of(&files->journal);
    world->disk.full = true;
    virtual_start(world);
    RUN_UNTIL(world, ann->viewer.view.match.wave == 4);
    cr_assert(bytes_equal(buffer_bytes(&files->journal), buffer_bytes(&damaged)));
    world->disk.full = false;
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
    assert_last_kept(&files->damaged, &damaged);
    ARRAY_FREE(&damaged);
}

Test(journals, bytes_after_the_end_do_not_spoil_a_match) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 2);
    virtual_stop(world);
    Buffer *journal = &harness_files(ann)->journal;
    record_write(&(Record){.kind = RECORD_END, .tick = tick_within(journal, journal->count)},
                 journal);
    buffer_append(journal, bytes_of_text("torn"));
    virtual_start(world);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

static void assert_set_aside(VirtualClient *unlucky, VirtualClient *other) {
    VirtualWorld *world = unlucky->world;
    const VirtualFiles *files = harness_files(unlucky);
    Hash before = hash_bytes(buffer_bytes(&files->journal));
    virtual_start(world);
    cr_assert_eq(hash_bytes(buffer_bytes(&files->set_aside)), before);
    cr_assert_eq(files->journal.count, 0);
    assert_logged(world, "journal_set_aside");
    harness_await_return(other);
    assert_closed(unlucky, CLOSE_MATCH_OVER);
    cr_assert_eq(harness_finish(other), VERDICT_SAME);
}

Test(journals, one_with_a_damaged_header_is_set_aside_whole) {
    VirtualWorld *world = harness_open();
    VirtualClient *unlucky = harness_battle(world, "first", 1, 1);
    VirtualClient *other = harness_battle(world, "second", 1, 1);
    virtual_kill(world);
    harness_files(unlucky)->journal.items[100] ^= 1;
    assert_set_aside(unlucky, other);
    assert_logged(world, "damaged after tick");
}

Test(journals, one_that_keeps_crashing_recovery_is_set_aside_whole) {
    VirtualWorld *world = harness_open();
    VirtualClient *other = harness_battle(world, "first", 1, 1);
    VirtualClient *unlucky = harness_battle(world, "second", 1, 1);
    virtual_kill(world);
    const Buffer *file = &harness_files(unlucky)->keys;
    // The newest is recovered first, and the second write is the one after its simulation.
    for (RoomKeys keys = {0}; keys.recoveries < RECOVERIES_MAX;) {
        cr_assert_lt(world->lives, 100);
        world->disk.writes_to_live = 2;
        virtual_start(world);
        cr_assert(!world->running && room_keys_decode(&keys, buffer_bytes(file)));
    }
    assert_set_aside(unlucky, other);
    assert_logged(world, "stopped 3 times while recovering it");
}

// A match that has stood between waves for ten minutes, and whose player has just gone.
static VirtualClient *idle_for_long(VirtualWorld *world) {
    VirtualClient *ann = harness_start(world, ROOM);
    virtual_run(world, SECONDS(600));
    virtual_client_drop(ann, NEVER_MS);
    harness_settle(world);
    return ann;
}

static size_t bytes_read_to_wake(VirtualClient *client) {
    VirtualWorld *world = client->world;
    RUN_UNTIL(world, world->lobby.games.count == 0);
    int32_t tick = virtual_room_of(client)->asleep.tick;
    world->disk.bytes_read = 0;
    client->offline_until_ms = 0;
    RUN_UNTIL(world, client->viewer.in_room);
    cr_assert_eq(client->viewer.view.tick, tick);
    client->plays = true;
    cr_assert_eq(harness_finish(client), VERDICT_SAME);
    return world->disk.bytes_read;
}

Test(journals, waking_reads_only_the_header_and_the_last_checkpoint) {
    VirtualClient *ann = idle_for_long(harness_open());
    cr_assert_gt(harness_files(ann)->journal.count, 15000);
    cr_assert_lt(bytes_read_to_wake(ann), 2000);
}

Test(journals, so_it_does_when_a_crash_came_before_the_room_could_sleep) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = idle_for_long(world);
    virtual_kill(world);
    virtual_start(world);
    harness_restart(world);
    cr_assert_lt(bytes_read_to_wake(ann), 2000);
}

Test(journals, a_room_whose_last_checkpoint_is_damaged_wakes_from_what_came_before) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = idle_for_long(world);
    RUN_UNTIL(world, world->lobby.games.count == 0);
    VirtualFiles *files = harness_files(ann);
    files->journal.items[files->journal.count - 20] ^= 1;
    files->journal.items[files->journal.count - 1] |= 1;
    cr_assert_gt(bytes_read_to_wake(ann), 15000);
    cr_assert_eq(files->damaged.count, 1);
}

Test(journals, restarts_stop_writing_to_a_match_whose_players_never_came_back) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 2);
    harness_restart(world);
    virtual_client_drop(ann, NEVER_MS);
    cr_assert_eq(world->lobby.games.count, 1);
    RUN_UNTIL(world, world->lobby.games.count == 0);
    size_t size = harness_files(ann)->journal.count;
    harness_restart(world);
    harness_restart(world);
    cr_assert_eq(harness_files(ann)->journal.count, size);
    cr_assert_lt(bytes_read_to_wake(ann), 2000);
}

Test(journals, past_its_limit_one_is_split_and_no_tick_is_lost) {
    VirtualWorld *world = harness_open();
    world->settings.journal_bytes_max = 1500;
    harness_restart(world);
    VirtualClient *ann = harness_battle(world, ROOM, 2, 4);
    const VirtualFiles *files = harness_files(ann);
    cr_assert(files->parts.count >= 2 && files->journal.count < 2000);
    virtual_cut_power(world);
    virtual_start(world);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
    int32_t tick = 0;
    for (size_t i = 0; i <= files->parts.count; i++) {
        const Buffer *part = i < files->parts.count ? &files->parts.items[i] : &files->replay;
        Replay replay = journal_open(part);
        cr_assert_eq(replay.marks.items[0].tick, tick);
        cr_assert_eq(replay_verify(&replay, RERUN_EFFORT_MAX).verdict, VERDICT_SAME);
        tick = replay.ticks;
        replay_close(&replay);
    }
}
