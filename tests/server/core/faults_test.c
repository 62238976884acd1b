// The first seeds of the fault simulation, in parts that can run side by side.
#include "tests/support/program.h"

SUITE(faults);

static void run_seeds(const char *first) {
    Program program = program_run(EXIT_DONE, WORDS("faults", first, "150"));
    const char *tallies = program_out(&program);
    assert_contains(tallies, "150 seeds passed");
    cr_assert_null(strstr(tallies, " 0 "), "some kind of fault never came about:\n%s", tallies);
}

Test(faults, seeds_from_1) {
    run_seeds("1");
}

Test(faults, seeds_from_151) {
    run_seeds("151");
}
