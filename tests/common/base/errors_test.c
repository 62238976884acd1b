// A list of errors stays short, and still says how many there were.
#include "tests/support/suite.h"

SUITE(errors);

Test(errors, those_past_the_limit_are_counted_even_when_moved) {
    Errors many = {0};
    for (int line = 1; line <= ERRORS_KEPT_MAX + 7; line++) {
        errors_add(&many, (Place){"pack/a.ini", line}, "wrong");
    }
    Errors all = {0};
    errors_add(&all, (Place){"pack/b.map", 0}, "missing");
    errors_move(&all, &many);
    cr_assert_eq(many.count, 0);
    assert_error(&all, "pack/b.map: missing\npack/a.ini:1: wrong\n");
    assert_error(&all, "pack/a.ini:199: wrong\nand 8 more errors\n");
    cr_assert_str_eq(error_brief(&all.kept.items[1]).text, "a.ini:1: wrong");
    errors_deinit(&all);
}
