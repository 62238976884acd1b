// Assertions on errors, and each test's scratch folder.
#include "tests/support/suite.h"

#include <ftw.h>

#include "common/base/text.h"
#include "common/files/files.h"

// Each test is a process of its own.
static char scratch_folder[] = "/tmp/breakwater-test-XXXXXX";
static Paths scratch_paths;

Source source_of(const char *name, const char *text) {
    return (Source){name, bytes_of_text(text)};
}

void assert_contains(const char *text, const char *expected) {
    cr_assert(strstr(text, expected), "expected \"%s\" in:\n%s", expected, text);
}

void assert_no_errors(const Errors *errors) {
    errors_print(errors, stderr);
    cr_assert_eq(errors->count, 0);
}

void assert_error(const Errors *errors, const char *expected) {
    Buffer text = {0};
    errors_write(errors, &text);
    assert_contains(buffer_text(&text), expected);
    ARRAY_FREE(&text);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    paths_deinit(&scratch_paths);
}

const char *scratch_path(const char *relative) {
    if (scratch_paths.count == 0) {
        cr_assert(mkdtemp(scratch_folder));
        atexit(remove_scratch);
    }
    char *path = text_format("%s/%s", scratch_folder, relative);
    ARRAY_PUSH(&scratch_paths, path);
    return path;
}

const char *scratch_file(const char *relative, const char *text) {
    const char *path = scratch_path(relative);
    char *folder = path_folder(path);
    Errors errors = {0};
    folder_make(folder, &errors);
    file_save(path, bytes_of_text(text), FILE_SHARED, &errors);
    assert_no_errors(&errors);
    free(folder);
    return path;
}
