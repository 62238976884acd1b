// Any recorded match becomes a scenario that needs no other file, passes, and ends the same.
#include "common/replay/rerun.h"
#include "common/scenario/scenario.h"
#include "tests/support/journals.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"

SUITE(export);

static void assert_exports(const Buffer *journal, bool has_state) {
    Replay replay = journal_open(journal);
    Errors errors = {0};
    Buffer text = {0};
    Scenario scenario;
    scenario_export(&replay, "match.bwr", &text, &errors);
    ScenarioLoader no_files = {0};
    scenario_read(&scenario, (Source){"exported", buffer_bytes(&text)}, &no_files, &errors);
    assert_no_errors(&errors);
    cr_assert_eq(scenario.content->hash, replay.content->hash);
    cr_assert_eq(scenario.script.view.count > 0, has_state);

    World played;
    World recorded;
    scenario_run(&scenario, RERUN_EFFORT_MAX, &played, &errors);
    replay_world_at(&replay, replay.ticks, &recorded, "match.bwr", &errors);
    assert_no_errors(&errors);
    cr_assert(view_equal(&played.view, &recorded.view));
    world_deinit(&played);
    world_deinit(&recorded);
    scenario_deinit(&scenario);
    ARRAY_FREE(&text);
    replay_close(&replay);
}

Test(export, whole_and_cut_matches) {
    for (int32_t seed = 0; seed < 9; seed++) {
        Content *content = mix_content((Mix)(seed % MIX_COUNT));
        Buffer journal = monkey_journal(content, seed, 4000);
        assert_exports(&journal, false);
        journal.count -= journal.count / 3;
        assert_exports(&journal, false);
        ARRAY_FREE(&journal);
        content_release(content);
    }
}

Test(export, a_match_with_more_commands_than_a_script_holds_is_refused) {
    Content *content = mix_content(MIX_ORDINARY);
    Recorder recorder;
    monkey_start(&recorder, content, 1);
    for (int i = 0; i < SCRIPT_STEPS_MAX / 2; i++) {
        recorder_note(&recorder, &(Order){.command.kind = COMMAND_READY});
    }
    Replay replay = journal_open(&recorder.journal);
    Errors errors = {0};
    Buffer text = {0};
    cr_assert_not(scenario_export(&replay, "match.bwr", &text, &errors));
    assert_error(&errors, "match.bwr: as a scenario it would have more than 1000000 steps");
    errors_deinit(&errors);
    ARRAY_FREE(&text);
    replay_close(&replay);
    recorder_deinit(&recorder);
    content_release(content);
}

static void play(Random *random, Recorder *recorder, Buffer *stored) {
    for (int turn = 0; turn < 700; turn++) {
        monkey_turn(random, recorder);
    }
    if (stored) {
        buffer_append(stored, buffer_bytes(&recorder->journal));
    }
    recorder->journal.count = 0;
}

static void restart(Recorder *recorder, Content *content, const Buffer *stored) {
    Contents known = {0};
    ARRAY_PUSH(&known, content_retain(content));
    Replay replay;
    World world;
    Errors errors = {0};
    cr_assert(
        replay_open_among(&replay, (Source){"journal", buffer_bytes(stored)}, &known, &errors));
    cr_assert_eq(replay.content, content);
    cr_assert(replay_world_at(&replay, replay.ticks, &world, "journal", &errors));
    contents_deinit(&known);
    recorder_deinit(recorder);
    recorder_resume(recorder, world);
    recorder_order(recorder, &(Order){.command.kind = COMMAND_SUSPEND});
    replay_close(&replay);
}

Test(export, a_match_that_starts_midway_restarts_and_loses_records) {
    for (int32_t seed = 0; seed < 6; seed++) {
        Content *content = mix_content((Mix)(seed % MIX_COUNT));
        Random random = {(uint64_t)seed};
        Recorder recorder;
        Buffer stored = {0};
        monkey_start(&recorder, content, seed);
        play(&random, &recorder, NULL);
        recorder_skip(&recorder, &(MatchLabel){0});
        play(&random, &recorder, &stored);
        restart(&recorder, content, &stored);
        play(&random, &recorder, &stored);
        play(&random, &recorder, NULL);
        recorder_skip(&recorder, NULL);
        play(&random, &recorder, &stored);
        assert_exports(&stored, true);

        Replay replay = journal_open(&stored);
        cr_assert_eq(replay_verify(&replay, RERUN_EFFORT_MAX).verdict, VERDICT_SAME);
        replay_close(&replay);
        recorder_deinit(&recorder);
        ARRAY_FREE(&stored);
        content_release(content);
    }
}
