// `breakwater-server replay`, as a process.
#include "common/files/files.h"
#include "tests/support/journals.h"
#include "tests/support/monkey.h"
#include "tests/support/program.h"

SUITE(replay_tool);

#define REPLAY(status, ...) program_run(status, WORDS("breakwater-server", "replay", __VA_ARGS__))

static const char *save(const char *name, Bytes bytes) {
    const char *path = scratch_path(name);
    cr_assert(file_save(path, bytes, FILE_SHARED, &(Errors){0}));
    return path;
}

// Ann's archer kills the one goblin on tick 62.
static Buffer short_match(void) {
    Content *content = frozen_content("[waves]\n1 0 0 0 0 0");
    Recorder recorder;
    monkey_start(&recorder, content, 5);
    recorder_order(&recorder, &(Order){.command.kind = COMMAND_JOIN, .name = {{'A', '"', 'n'}}});
    recorder_order(&recorder, &(Order){.command.kind = COMMAND_START});
    recorder_order(&recorder, &(Order){.command.kind = COMMAND_BUILD});
    recorder_order(&recorder, &(Order){.command = {COMMAND_READY, true}});
    while (view_speed(&recorder.world.view) > 0) {
        recorder_step(&recorder);
    }
    recorder_finish(&recorder);
    Buffer journal = {0};
    buffer_append(&journal, buffer_bytes(&recorder.journal));
    recorder_deinit(&recorder);
    content_release(content);
    return journal;
}

Test(replay_tool, a_cut_file_is_ok_but_damage_and_other_rules_are_not) {
    Buffer journal = short_match();
    Buffer other = journal_edit(&journal, record_claim_other_rules);
    Program run = REPLAY(0, "verify", save("cut.bwr", (Bytes){journal.items, journal.count - 1}));
    assert_contains(program_out(&run), "ok but incomplete, 62 ticks");

    const char *old = save("old.bwr", buffer_bytes(&other));
    run = REPLAY(1, "verify", old);
    assert_contains(program_err(&run), "the rules differ");
    run = REPLAY(0, "info", old);
    assert_contains(program_out(&run), "victory at wave 1 of 1; lives 20");
    assert_contains(program_out(&run), "A\"n: earned 70, allies 1, kills 1, damage 30");

    run = REPLAY(0, "export", "--scenario", old);
    assert_contains(program_err(&run), "the scenario may fail");

    journal.items[journal.count - 40] ^= 1;
    run = REPLAY(1, "verify", save("bad.bwr", buffer_bytes(&journal)), "tests/replays/timed_1.bwr");
    assert_contains(program_err(&run), "bad.bwr: damaged after tick 62, in the record at byte");
    assert_contains(program_out(&run), "timed_1.bwr: ok,");
    ARRAY_FREE(&other);
    ARRAY_FREE(&journal);
}

Test(replay_tool, verify_reports_a_failed_scenario_as_json) {
    const char *path = scratch_file("a.scenario", "[play]\nstart\nat tick 7 wave is 3\n");
    Program run = REPLAY(1, "verify", path, "--json");
    int ok, complete, ticks, first_bad_tick;
    const char *hash;
    cr_assert_eq(json_unpack(program_json(&run), "{s[{sb sb si ss si}]}", "files", "ok", &ok,
                             "complete", &complete, "ticks", &ticks, "hash", &hash,
                             "first_bad_tick", &first_bad_tick),
                 0);
    cr_assert(!ok && complete && ticks == 7 && first_bad_tick == 7 && strlen(hash) == 16);
    assert_contains(program_err(&run), "a.scenario:3: at tick 7, wave: expected 3, actual 0");
}

Test(replay_tool, export_gives_json_or_a_scenario_that_passes) {
    Buffer journal = short_match();
    const char *path = save("match.bwr", buffer_bytes(&journal));
    ARRAY_FREE(&journal);
    Program run = REPLAY(0, "export", path);
    int gold;
    const char *name, *kind;
    cr_assert_eq(json_unpack(program_json(&run), "{s[{s[{si}] s[{ss} {} {ss} {}!]}]}", "files",
                             "waves", "gold", &gold, "commands", "name", &name, "value", &kind),
                 0);
    cr_assert_eq(gold, 70);
    cr_assert_str_eq(name, "A\"n");
    cr_assert_str_eq(kind, "archer");

    run = REPLAY(0, "export", "--scenario", path);
    assert_contains(program_out(&run), "at tick 62 phase is victory");
    REPLAY(0, "verify", scratch_file("bug.scenario", program_out(&run)));
    REPLAY(2, "info", "--scenario", path);
    REPLAY(2, "export");
    run = program_run(1, WORDS("sh", "-c", "breakwater-server replay export $0 >/dev/full", path));
    assert_contains(program_err(&run), "the output could not be written");
}

static void spoil_the_snapshots(Record *record) {
    static const int32_t NO_SUCH_CHANGE[] = {15};
    if (record->kind == RECORD_PROGRESS) {
        record->progress.changes = (WordSpan){NO_SUCH_CHANGE, 1};
    }
}

Test(replay_tool, snapshots_that_make_no_sense_are_neither_summarised_nor_exported) {
    Buffer journal = short_match();
    Buffer spoilt = journal_edit(&journal, spoil_the_snapshots);
    const char *path = save("odd.bwr", buffer_bytes(&spoilt));
    Program runs[] = {REPLAY(1, "info", path), REPLAY(1, "export", "--scenario", path)};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_contains(program_err(&runs[i]), "odd.bwr: its snapshots make no sense at tick");
        cr_assert_str_empty(program_out(&runs[i]));
    }
    ARRAY_FREE(&spoilt);
    ARRAY_FREE(&journal);
}

Test(replay_tool, a_replay_verifies_with_its_pack_deleted) {
    const char *pack = scratch_path("pack");
    const char *path = scratch_path("match.bwr");
    program_run(0, WORDS("cp", "-r", "tests/packs/frozen", pack));
    program_run(0, WORDS("breakwater-server", "simulate", "--pack", pack, "--map", "twin",
                         "--record", path));
    program_run(0, WORDS("rm", "-r", pack));
    REPLAY(0, "verify", path);
}
