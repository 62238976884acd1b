// The golden replays cover the rules, and cannot be recorded over a change of them.
#include "tests/support/goldens.h"

#include "common/files/files.h"
#include "common/replay/playback.h"
#include "server/tools/replay_files.h"
#include "tests/support/journals.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"

SUITE(goldens);

// Each member is a set of bits.
typedef struct {
    Playback playback;
    uint32_t commands;
    uint32_t effects;
    uint32_t phases;
    uint32_t allies; // The kinds that stood in a battle.
    uint32_t enemies;
    uint32_t statuses;
    uint32_t bosses;
} Coverage;

static void note_effect(Timeline *timeline, const Change *change) {
    if (change->kind == CHANGE_EFFECT) {
        CONTAINER_OF(timeline, Coverage, playback.timeline)->effects |= 1U << change->effect.kind;
    }
}

static void cover(Coverage *coverage, const Replay *replay) {
    RecordCursor cursor = replay_cursor(replay, replay->marks.items);
    for (Record record; record_cursor_next(&cursor, &record);) {
        coverage->commands |= record.kind == RECORD_ORDER ? 1U << record.order.command.kind : 0;
    }
    record_cursor_deinit(&cursor);
    coverage->playback = (Playback){.replay = replay, .timeline.listener = note_effect};
    const View *view = &coverage->playback.timeline.view;
    bool ok = playback_seek(&coverage->playback, 0);
    for (int32_t tick = 0; ok && tick <= replay->ticks; tick++) {
        ok = playback_play(&coverage->playback, tick);
        coverage->phases |= 1U << view->match.phase;
        ROWS_EACH (ally, &view->allies) {
            coverage->allies |= view->match.phase == PHASE_BATTLE ? 1U << ally->kind : 0;
        }
        ROWS_EACH (enemy, &view->enemies) {
            coverage->enemies |= 1U << enemy->kind;
            coverage->statuses |= (uint32_t)enemy->status;
            coverage->bosses |= (uint32_t)enemy->boss;
        }
    }
    cr_assert(ok);
    playback_deinit(&coverage->playback);
}

#define ASSERT_ALL(set, count) cr_expect_eq(set, (1U << (count)) - 1, #set " is %x", set)

Test(goldens, hold_every_command_and_behaviour) {
    Paths paths = {0};
    Errors errors = {0};
    Coverage coverage = {0};
    cr_assert(folder_list("tests/replays", REPLAY_ENDING, &paths, &errors));
    ARRAY_EACH (path, &paths) {
        Replay replay;
        cr_assert(replay_load(&replay, *path, &errors));
        cover(&coverage, &replay);
        replay_close(&replay);
    }
    Content *content = frozen_content("");
    ASSERT_ALL(coverage.commands, COMMAND_COUNT);
    ASSERT_ALL(coverage.effects, EFFECT_COUNT);
    ASSERT_ALL(coverage.allies, content->allies.count);
    ASSERT_ALL(coverage.enemies, content->enemies.count);
    cr_assert_eq(coverage.statuses, STATUS_ALL);
    cr_assert(coverage.bosses && (coverage.phases & 1U << PHASE_VICTORY));
    content_release(content);
    paths_deinit(&paths);
}

static void change_the_hashes(Record *record) {
    if (record->kind == RECORD_PROGRESS) {
        record->progress.hash++;
    }
}

Test(goldens, changed_hashes_are_recorded_over_only_under_a_new_rules_version) {
    Content *content = mix_content(MIX_ORDINARY);
    Buffer journal = monkey_journal(content, 0, 300);
    Buffer changed = journal_edit(&journal, change_the_hashes);
    Buffer raised = journal_edit(&changed, record_claim_other_rules);
    const char *path = scratch_path("ordinary_1.bwr");
    Errors errors = {0};

    cr_assert(file_save(path, buffer_bytes(&changed), FILE_SHARED, &errors));
    cr_assert_not(goldens_record(scratch_path("."), &errors));
    assert_error(&errors, "raise RULES_VERSION first");
    cr_assert_not(replay_verify_file(path, &errors).ok);

    cr_assert(file_save(path, buffer_bytes(&raised), FILE_SHARED, &errors));
    cr_assert(goldens_record(scratch_path("."), &errors));
    cr_assert(replay_verify_file(path, &errors).ok);
    errors_deinit(&errors);
    ARRAY_FREE(&raised);
    ARRAY_FREE(&changed);
    ARRAY_FREE(&journal);
    content_release(content);
}
