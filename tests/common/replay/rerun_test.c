// Verifying, seeking and resuming, under these rules and others.
#include "common/base/text.h"
#include "common/replay/playback.h"
#include "common/replay/rerun.h"
#include "tests/support/journals.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"

SUITE(rerun);

typedef struct {
    Buffer journal;
    ARRAY(View) views; // At the end of each tick; empty for one that a head start passed over.
} Played;

static Played play(Mix mix, int32_t seed) {
    Content *content = mix_content(mix);
    Random random = {(uint64_t)seed};
    Played played = {0};
    Recorder recorder;
    monkey_start(&recorder, content, seed);
    for (int turn = 0; turn < 2500; turn++) {
        monkey_turn(&random, &recorder);
        const View *view = &recorder.world.view;
        while (played.views.count <= (size_t)view->tick) {
            ARRAY_PUSH(&played.views, (View){0});
        }
        view_copy(&played.views.items[view->tick], view);
    }
    recorder_finish(&recorder);
    buffer_append(&played.journal, buffer_bytes(&recorder.journal));
    recorder_deinit(&recorder);
    content_release(content);
    return played;
}

static void forget(Played *played) {
    ARRAY_EACH (view, &played->views) {
        view_clear(view);
    }
    ARRAY_FREE(&played->views);
    ARRAY_FREE(&played->journal);
}

static void assert_shows(const Replay *replay, const Played *played) {
    Playback playing = {.replay = replay};
    Playback seeking = {.replay = replay};
    cr_assert(playback_seek(&playing, 0));
    for (int32_t tick = 1; tick <= replay->ticks; tick++) {
        const View *expected = &played->views.items[tick];
        bool ok = playback_play(&playing, tick) && playback_seek(&seeking, tick) &&
                  view_equal(&seeking.timeline.view, &playing.timeline.view) &&
                  (expected->tick != tick || view_equal(&playing.timeline.view, expected));
        if (!ok) {
            cr_assert_fail("seed %d, tick %d", replay->seed, tick);
        }
    }
    playback_deinit(&playing);
    playback_deinit(&seeking);
}

static void assert_resumes(const Replay *replay, const Played *played) {
    for (int32_t tick = replay->ticks; tick > 100; tick -= 97) {
        World world;
        Errors errors = {0};
        cr_assert(replay_world_at(replay, tick, &world, "match.bwr", &errors));
        cr_assert(view_equal(&world.view, &played->views.items[tick]), "tick %d", tick);
        world_deinit(&world);
    }
}

// The content that it was played with is released by now: the replay has its own.
Test(rerun, seeking_playing_and_resuming_all_give_the_match_that_was_played) {
    for (int32_t seed = 0; seed < MIX_COUNT; seed++) {
        Played played = play((Mix)seed, seed);
        Replay replay = journal_open(&played.journal);
        cr_assert_gt(replay.marks.count, 2);
        cr_assert_eq(replay_verify(&replay, RERUN_EFFORT_MAX).verdict, VERDICT_SAME);
        assert_shows(&replay, &played);
        assert_resumes(&replay, &played);
        replay_close(&replay);
        forget(&played);
    }
}

Test(rerun, under_other_rules_it_still_plays_and_resumes) {
    Played played = play(MIX_ORDINARY, 3);
    Buffer other = journal_edit(&played.journal, record_claim_other_rules);
    Replay replay = journal_open(&other);
    Verification result = replay_verify(&replay, RERUN_EFFORT_MAX);
    Errors errors = {0};
    verification_report(&result, "old.bwr", &errors);
    char *both =
        text_format("under version %d and this is version %d", RULES_VERSION + 1, RULES_VERSION);
    assert_error(&errors, both);
    assert_shows(&replay, &played);
    assert_resumes(&replay, &played);
    free(both);
    errors_deinit(&errors);
    replay_close(&replay);
    ARRAY_FREE(&other);
    forget(&played);
}

static void move_the_build(Record *record) {
    if (record->kind == RECORD_ORDER && record->order.command.kind == COMMAND_BUILD) {
        record->order.command.cell.x++;
    }
}

static void blank_a_snapshot(Record *record) {
    if (record->kind == RECORD_PROGRESS && record->tick == 90) {
        record->progress.changes.count = 0;
    }
}

static void assert_differs(const Buffer *journal, RecordEdit *edit, const char *expected) {
    Buffer altered = journal_edit(journal, edit);
    Replay replay = journal_open(&altered);
    Verification result = replay_verify(&replay, RERUN_EFFORT_MAX);
    Errors errors = {0};
    verification_report(&result, "altered.bwr", &errors);
    assert_error(&errors, expected);
    errors_deinit(&errors);
    // Nor is a match resumed from what does not verify.
    World world;
    cr_assert_not(replay_world_at(&replay, replay.ticks, &world, "altered.bwr", &errors));
    assert_error(&errors, expected);
    errors_deinit(&errors);
    replay_close(&replay);
    ARRAY_FREE(&altered);
}

Test(rerun, an_alteration_is_named_by_the_first_tick_that_differs) {
    Content *content = frozen_content("");
    Recorder recorder;
    monkey_start(&recorder, content, 0);
    recorder_order(&recorder, &(Order){.command.kind = COMMAND_JOIN});
    recorder_order(&recorder, &(Order){.command.kind = COMMAND_START});
    while (recorder.world.view.tick < 200) {
        recorder_step(&recorder);
        if (recorder.world.view.tick == 100) {
            recorder_order(&recorder, &(Order){.command.kind = COMMAND_BUILD});
        }
    }
    recorder_finish(&recorder);
    // There is a hash every 30 ticks.
    assert_differs(&recorder.journal, move_the_build, "the state hash differs at tick 120");
    assert_differs(&recorder.journal, blank_a_snapshot, "the snapshots differ at tick 90");
    recorder_deinit(&recorder);
    content_release(content);
}
