// `check` prints a pack's figures, or its errors alone.
#include "server/tools/check.h"

#include <jansson.h>

#include "common/files/files.h"
#include "tests/support/suite.h"

SUITE(check);

// Returns what was written to both streams.
static const char *run(const char *waves, bool json, ExitStatus expected, Buffer *out) {
    PackPaths paths = {.map = scratch_file("lane.txt", "02200\n11114\n00334\n00300"),
                       .waves = scratch_file("table", waves)};
    const char *log = scratch_path("log");
    cr_assert(freopen(log, "a", stdout) && freopen(log, "a", stderr));
    cr_assert_eq(check_run(paths, json), expected);
    fflush(NULL);
    cr_assert(file_read(log, TEXT_FILE_BYTES_MAX, out, &(Errors){0}));
    return buffer_text(out);
}

Test(check, the_summary_has_the_map_and_the_totals) {
    Buffer out = {0};
    const char *text = run("5 0 10 0 0 100\n1 2 3 4 5 6", false, EXIT_DONE, &out);
    assert_contains(text, "lane: 5 x 4, 2 building sites");
    assert_contains(text, "a road of 3 cells from (2, 3)");
    assert_contains(text, "2 waves: 6 goblin, 2 gold_goblin, 13 ogre, 4 golem, 5 dragon");
    ARRAY_FREE(&out);
}

Test(check, the_json_has_the_waves_and_the_map) {
    Buffer out = {0};
    json_t *summary = json_loads(run("ogre goblin delay\n7 5 150", true, EXIT_DONE, &out), 0, NULL);
    int got[8] = {0};
    const char *first_enemy = NULL;
    cr_assert_eq(json_unpack(summary, "{s[{s[ii!] si}!] s{si si si s[ii!]} s[s]}", "waves",
                             "counts", &got[0], &got[1], "delay_ms", &got[2], "map", "width",
                             &got[3], "height", &got[4], "sites", &got[5], "roads", &got[6],
                             &got[7], "enemies", &first_enemy),
                 0);
    cr_assert_arr_eq(got, ((int[]){7, 5, 150, 5, 4, 2, 4, 3}), sizeof got);
    cr_assert_str_eq(first_enemy, "ogre");
    json_decref(summary);
    ARRAY_FREE(&out);
}

Test(check, a_bad_pack_fails_with_its_errors_and_no_summary) {
    Buffer out = {0};
    const char *text = run("20 5 30 0 200", true, EXIT_BAD_INPUT, &out);
    assert_contains(text, "table:1: 5 numbers, expected 6\n");
    cr_assert_null(strchr(text, '{'));
    ARRAY_FREE(&out);
}
