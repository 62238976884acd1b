// `simulate` prints a forecast, and saves a replay and a chart.
#include "server/tools/simulate.h"

#include <expat.h>
#include <jansson.h>

#include "common/files/files.h"
#include "common/replay/rerun.h"
#include "tests/support/suite.h"

SUITE(simulate);

static SimulateOptions usual_options(void) {
    return (SimulateOptions){.pack.folder = "tests/packs/extra",
                             .seed = 4,
                             .matches = 3,
                             .players = 2,
                             .strategy = STRATEGY_EXPERT};
}

static const char *contents(const char *path, Buffer *out) {
    out->count = 0;
    cr_assert(file_read(path, REPLAY_FILE_BYTES_MAX, out, &(Errors){0}));
    return buffer_text(out);
}

// Returns what was written to both streams.
static const char *run(SimulateOptions options, ExitStatus expected, Buffer *out) {
    const char *log = scratch_file("log", "");
    cr_assert(freopen(log, "a", stdout) && freopen(log, "a", stderr));
    cr_assert_eq(simulate_run(&options), expected);
    fflush(NULL);
    return contents(log, out);
}

Test(simulate, the_replay_verifies_and_has_the_first_matchs_hash) {
    SimulateOptions options = usual_options();
    options.json = true;
    options.difficulty = "Easy";
    options.record = scratch_path("first.bwr");
    Buffer out = {0};
    json_t *report = json_loads(run(options, EXIT_DONE, &out), 0, NULL);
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

    contents(options.record, &out);
    Replay replay;
    cr_assert(replay_open(&replay, (Source){"first.bwr", buffer_bytes(&out)}, &(Errors){0}));
    cr_assert(replay.complete && replay.ticks == ticks);
    cr_assert_str_eq(hash_format(replay.hash).text, hash);
    cr_assert_eq(replay_verify(&replay, RERUN_EFFORT_MAX).verdict, VERDICT_SAME);
    replay_close(&replay);
    json_decref(report);
    ARRAY_FREE(&out);
}

Test(simulate, the_report_names_a_jump_and_the_chart_keeps_names_as_text) {
    SimulateOptions options = usual_options();
    options.pack.map = scratch_file("lane.map", "name = <b>R&D</b> \xEF\xBF\xBF ]]>\n02220\n11114");
    options.pack.waves = scratch_file("table", "goblin dragon delay\n0 0 0\n0 30 10");
    options.chart = scratch_path("chart.svg");
    Buffer out = {0};
    const char *text = run(options, EXIT_DONE, &out);
    assert_contains(text, "Won 0 of 3 matches");
    assert_contains(text, "Difficulty jumps at wave 2.");

    const char *chart = contents(options.chart, &out);
    assert_contains(chart, "&#60;b&#62;R&#38;D");
    assert_contains(chart, "Falconer");
    XML_Parser parser = XML_ParserCreate(NULL);
    cr_assert_eq(XML_Parse(parser, chart, (int)strlen(chart), true), XML_STATUS_OK);
    XML_ParserFree(parser);
    ARRAY_FREE(&out);
}

Test(simulate, an_unknown_difficulty_or_an_unwritable_chart_is_an_error) {
    Buffer out = {0};
    SimulateOptions options = usual_options();
    options.difficulty = "brutal";
    assert_contains(run(options, EXIT_BAD_INPUT, &out), "no 'brutal', only easy, normal, hard");
    options = usual_options();
    options.chart = scratch_path("missing/chart.svg");
    assert_contains(run(options, EXIT_BAD_INPUT, &out), "missing/chart.svg: ");
    ARRAY_FREE(&out);
}
