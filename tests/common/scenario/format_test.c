// The scenario format: how it may be spelt, and what it says when something is wrong.
#include "common/base/text.h"
#include "common/replay/rerun.h"
#include "server/tools/replay_files.h"
#include "tests/support/suite.h"

SUITE(scenario);

#define PACK "pack = packs/frozen\n"
#define PLAY PACK "[play]\nstart\n"

// Returns the hash of the world that it ends with, or 0 if it cannot be read.
static Hash run(const char *text, uint64_t effort_max, Errors *errors) {
    Scenario scenario;
    if (!scenario_read_beside(&scenario, source_of("tests/s", text), errors)) {
        return 0;
    }
    World world;
    ScenarioResult result = scenario_run(&scenario, effort_max, &world, errors);
    cr_assert_eq(result.passed, errors->count == 0);
    Hash hash = world_hash(&world);
    world_deinit(&world);
    scenario_deinit(&scenario);
    return hash;
}

Test(scenario, a_file_as_people_type_it_plays_like_a_clean_one) {
    Errors errors = {0};
    Hash clean = run(PACK "[rules]\ngold = 150\n[play]\nstart\nbuild fire_wizard at 1 0\n"
                          "build archer at 1 0 refused: occupied\nready yes\nat tick 30\n",
                     RERUN_EFFORT_MAX, &errors);
    Hash typed =
        run("\xEF\xBB\xBF# A title\r\n  Pack: packs/frozen\t# frozen\r\nMap = lane # its "
            "first\r\n\r\n[ RULES ]\r\n"
            "Gold=150\r\n[Play] # now\r\n\tSTART\r\nPlayer 1: Build Fire Wizard at (1, 0)\r\n"
            "build \"Archer\" at 1,0\r\nThis build is refused: Occupied\r\nReady  \r\n"
            "wait 1 second\r\nAt tick 30: gold is 50",
            RERUN_EFFORT_MAX, &errors);
    assert_no_errors(&errors);
    cr_assert_eq(typed, clean);
}

Test(scenario, each_mistake_and_failure_is_named_with_its_line) {
    static const char *const CASES[][2] = {
        {PLAY "gold is 45", "s:4: at tick 0, player 1 gold: expected 45, actual 600"},
        {PLAY "at tick 9 phase is not build",
         "s:4: at tick 9, phase: expected not build, actual build"},
        {PLAY "lives at least 21", "expected at least 21, actual 20"},
        {PLAY "lives at most 19", "expected at most 19, actual 20"},
        {PLAY "lives 1\nlives 2", "s:5: at tick 0, lives: expected 2"},
        {PLAY "wave 3 leaks 0", "wave 3 leaks: expected 0, but there is no such wave"},
        {PLAY "enemy 1 health is not 5", "there is no such enemy"},
        {PLAY "ally at 1 0 kills 0", "ally at 1 0 kills: expected 0, but there is no such ally"},
        {PLAY "sell at 0 0", "sell at 0 0: expected accepted, actual refused: no_ally (no ally"},
        {PLAY "pause\nrefused: paused",
         "s:4: at tick 0, player 1 pause: expected refused: paused, actual accepted"},
        {PLAY "at tick 5\nat tick 4", "s:5: at tick 5, tick 4 has already passed"},
        {PLAY "pause\nwait 1 tick", "the clock stands: the match is paused"},
        {PLAY "play 4 waves", "no wave can start: the match is won"},
        {PLAY "wait until wave is 1", "gave up waiting for wave: expected 1, actual 0"},
        {PLAY "state view 16 -5\nrestore", "s:5: at tick 0, the 'state' lines above are not"},
        {PLAY "state view 1\nstate hidden 2", "s:4: 'state' does nothing without a 'restore'"},
        {PLAY "state view 1\nrestore\nstate hidden 2\nready", "s:6: 'state' does nothing"},
        {PACK "[play]\nwait 1 tick", "in the lobby until 'start'"},
        {PLAY "biuld archer at 0 0", "s:4: 'biuld' is not a command, or one of tick,"},
        {PLAY "build archr at 0 0", "'archr' is not one of archer, longbow,"},
        {PLAY "build archer", "the line ends, but needs 'at X Y'"},
        {PLAY "gold is 12x", "'12x' is not a whole number"},
        {PLAY "gold is 1,000", "'000' is not needed"},
        {PLAY "player 5 ready", "'5' is not a player from 1 to 4"},
        {PLAY "player 2 join as", "needs a name of 1 to 24 letters"},
        {PLAY "at tick soon ready", "'soon' is not a whole number"},
        {PLAY "state view 16 x", "'x' is not a word of a checkpoint"},
        {PLAY "pause\nthis sell is refused: paused", "s:5: the command above is not 'sell'"},
        {PLAY "pause\nthis command is refused: paused", "expected refused: paused, actual acc"},
        {PLAY "away\nwait 1 tick", "the clock stands: nobody is present"},
        {PLAY "build archer at 0 0\nplay wave\nkills is 99", "kills: expected 99, actual 1"},
        {PLAY "wait 3", "needs 'ticks' or 'seconds'"},
        {PLAY "lives 20\nrefused: occupied", "s:5: a refusal must follow its command"},
        {PLAY "[play]", "s:4: there is already a [play] section"},
        {PLAY "[rules]\ngodl = 1", "s:5: unknown key 'godl': did you mean 'gold'?"},
        {PLAY "[rules]\ngold = 1\ngold = 2", "s:6: 'gold' is already set on line 5"},
        {PLAY "[waves]\n\n1 2 3", "s:6: "},
        {PLAY "[map]\n1104", "s:5: "},
        {PACK "players = 5\n[play]\nstart", "s:2: players: 5 is out of range"},
        {PACK "map = nowhere\n[play]\nstart", "the pack's maps are lane, twin"},
        {PACK "[play]\n# Soon.", "its [play] section is empty"},
        {PACK, "needs a [play] section"},
        {"pack = none\n[play]\nstart", "holds its own [map] and [waves]"},
        {PLAY "\xFF", "s:4: this is not UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Errors errors = {0};
        run(CASES[i][0], RERUN_EFFORT_MAX, &errors);
        assert_error(&errors, CASES[i][1]);
        errors_deinit(&errors);
    }
}

Test(scenario, a_run_is_bounded) {
    Errors errors = {0};
    run(PLAY "wait 2000000000 seconds", 1000, &errors);
    assert_error(&errors, "simulating more would take too long");
    errors_deinit(&errors);
}

Test(scenario, a_map_and_waves_are_found_beside_it) {
    scratch_file("a/short.map", "114\n");
    scratch_file("a/few.waves", "goblin delay\n2 0\n");
    char *pack = realpath("tests/packs/frozen", NULL);
    char *text = text_format("pack = %s\nmap = short.map\nwaves = few.waves\n"
                             "[play]\nstart\nplay wave\ntick is 61\nlives is 18\n",
                             pack);
    Errors errors = {0};
    cr_assert(replay_verify_file(scratch_file("a/test.txt", text), &errors).ok);
    free(text);
    free(pack);
}
