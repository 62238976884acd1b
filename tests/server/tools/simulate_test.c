// `simulate` prints a forecast, and saves a replay and a chart.
#include <expat.h>

#include "common/files/files.h"
#include "common/replay/rerun.h"
#include "tests/support/program.h"

SUITE(simulate);

#define SIMULATE(...)                                                                    \
    WORDS("breakwater-server", "simulate", "--pack", "tests/packs/extra", "--seed", "4", \
          "--matches", "3", "--players", "2", __VA_ARGS__)

Test(simulate, the_replay_verifies_and_has_the_first_matchs_hash) {
    const char *record = scratch_path("first.bwr");
    Program run = program_run(0, SIMULATE("--json", "--difficulty", "Easy", "--record", record));
    json_t *report = program_json(&run);
    const char *outcome = NULL;
    const char *hash = NULL;
    int wave = 0;
    int ticks = 0;
    int goblins = 0;
    cr_assert_eq(json_unpack(report, "{s[{ss ss si si s[i]}{}{}!]}", "matches", "outcome", &outcome,
                             "hash", &hash, "wave", &wave, "ticks", &ticks, "spawned", &goblins),
                 0);
    cr_assert_str_eq(outcome, "victory");
    cr_assert(wave == 8 && goblins == 80);

    Buffer out = {0};
    cr_assert(file_read(record, REPLAY_FILE_BYTES_MAX, &out, &(Errors){0}));
    Replay replay;
    cr_assert(replay_open(&replay, (Source){"first.bwr", buffer_bytes(&out)}, &(Errors){0}));
    cr_assert(replay.complete && replay.ticks == ticks);
    cr_assert_str_eq(hash_format(replay.hash).text, hash);
    cr_assert_eq(replay_verify(&replay, RERUN_EFFORT_MAX).verdict, VERDICT_SAME);
    replay_close(&replay);
    ARRAY_FREE(&out);
}

Test(simulate, the_report_names_a_jump_and_the_chart_keeps_names_as_text) {
    const char *map = scratch_file("lane.map", "name = <b>R&D</b> \xEF\xBF\xBF ]]>\n02220\n11114");
    const char *waves = scratch_file("table", "goblin dragon delay\n0 0 0\n0 30 10");
    const char *path = scratch_path("chart.svg");
    Program run = program_run(0, SIMULATE("--map", map, "--waves", waves, "--chart", path));
    const char *text = program_out(&run);
    assert_contains(text, "Won 0 of 3 matches");
    assert_contains(text, "Difficulty jumps at wave 2.");

    const char *chart = file_text(path);
    assert_contains(chart, "&#60;b&#62;R&#38;D");
    assert_contains(chart, "Falconer");
    XML_Parser parser = XML_ParserCreate(NULL);
    cr_assert_eq(XML_Parse(parser, chart, (int)strlen(chart), true), XML_STATUS_OK);
    XML_ParserFree(parser);
}

Test(simulate, an_unknown_difficulty_or_an_unwritable_chart_is_an_error) {
    Program run = program_run(1, SIMULATE("--difficulty", "brutal"));
    assert_contains(program_err(&run), "no 'brutal', only easy, normal, hard");
    run = program_run(1, SIMULATE("--chart", scratch_path("missing/chart.svg")));
    assert_contains(program_err(&run), "missing/chart.svg: ");
}
