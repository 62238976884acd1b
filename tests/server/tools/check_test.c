// `check` prints a pack's figures, or its errors alone.
#include <unistd.h>

#include "tests/support/program.h"

SUITE(check);

// `option` may be NULL.
static Program check(int status, const char *waves, const char *option) {
    const char *map = scratch_file("lane.txt", "02200\n11114\n00334\n00300");
    return program_run(status, WORDS("breakwater-server", "check", "--map", map, "--waves",
                                     scratch_file("table", waves), option));
}

Test(check, the_summary_has_the_map_and_the_totals) {
    Program run = check(0, "5 0 10 0 0 100\n1 2 3 4 5 6", NULL);
    const char *text = program_out(&run);
    assert_contains(text, "lane: 5 x 4, 2 building sites");
    assert_contains(text, "a road of 3 cells from (2, 3)");
    assert_contains(text, "2 waves: 6 goblin, 2 gold_goblin, 13 ogre, 4 golem, 5 dragon");
}

Test(check, the_json_has_the_waves_and_the_map) {
    Program run = check(0, "ogre goblin delay\n7 5 150", "--json");
    int got[8] = {0};
    const char *first_enemy = NULL;
    cr_assert_eq(json_unpack(program_json(&run), "{s[{s[ii!] si}!] s{si si si s[ii!]} s[s]}",
                             "waves", "counts", &got[0], &got[1], "delay_ms", &got[2], "map",
                             "width", &got[3], "height", &got[4], "sites", &got[5], "roads",
                             &got[6], &got[7], "enemies", &first_enemy),
                 0);
    cr_assert_arr_eq(got, ((int[]){7, 5, 150, 5, 4, 2, 4, 3}), sizeof got);
    cr_assert_str_eq(first_enemy, "ogre");
}

Test(check, a_bad_pack_fails_with_its_errors_and_no_summary) {
    Program run = check(1, "20 5 30 0 200", "--json");
    assert_contains(program_err(&run), "table:1: 5 numbers, expected 6\n");
    cr_assert_str_empty(program_out(&run));
}

Test(check, a_misnamed_file_is_warned_of) {
    scratch_file("pack/export.csv", "5,0,10,0,0,100");
    cr_assert_eq(symlink("export.csv", scratch_path("pack/brookside.waves")), 0);
    scratch_file("pack/readme.txt", "");
    const char *const *command =
        WORDS("breakwater-server", "check", "--pack", scratch_path("pack"));
    Program run = program_run(0, command);
    cr_assert_str_empty(program_err(&run));

    static const char *const MISNAMED[] = {"pack/default.csv", "pack/brooksdie.waves",
                                           "pack/default.waves.txt", "pack/BATS.INI"};
    for (size_t i = 0; i < COUNT_OF(MISNAMED); i++) {
        scratch_file(MISNAMED[i], "");
        run = program_run(0, command);
        assert_contains(program_err(&run), MISNAMED[i]);
    }
}
