// `make goldens`
#include "tests/support/goldens.h"

int main(void) {
    Errors errors = {0};
    bool ok = goldens_record("tests/replays", &errors);
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
