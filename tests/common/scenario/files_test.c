// Every scenario and every golden replay is a test of its own.
#include <criterion/parameterized.h>
#include <glob.h>

#include "common/base/text.h"
#include "server/tools/replay_files.h"
#include "tests/support/suite.h"

SUITE(recorded);

// Parameters are copied into each test's process, so they can hold no pointer.
typedef struct {
    char path[256];
} File;

static void free_files(struct criterion_test_params *parameters) {
    cr_free(parameters->params);
}

static struct criterion_test_params list_files(const char *pattern) {
    glob_t found;
    // With no match the pattern itself is the one file, which then fails.
    glob(pattern, GLOB_NOCHECK, NULL, &found);
    size_t count = found.gl_pathc;
    File *files = cr_calloc(count, sizeof *files);
    for (size_t i = 0; i < count; i++) {
        TEXT_COPY(files[i].path, found.gl_pathv[i]);
    }
    globfree(&found);
    return cr_make_param_array(File, files, count, free_files);
}

static void assert_verifies(const File *file, const char *advice) {
    Errors errors = {0};
    FileVerdict verdict = replay_verify_file(file->path, &errors);
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    cr_assert(verdict.ok && verdict.complete, "%s: %s", file->path, advice);
}

ParameterizedTestParameters(recorded, scenario) {
    return list_files("tests/scenarios/*");
}

ParameterizedTest(File *file, recorded, scenario) {
    assert_verifies(file, "the scenario fails");
}

ParameterizedTestParameters(recorded, replay) {
    return list_files("tests/replays/*");
}

ParameterizedTest(File *file, recorded, replay) {
    assert_verifies(file,
                    "if the rules were meant to change, raise RULES_VERSION and `make goldens`");
}
