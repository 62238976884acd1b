// Text stays whole, visible and harmless; numbers read as they are written.
#include "common/base/number.h"
#include "common/base/random.h"
#include "common/base/text.h"
#include "tests/support/suite.h"

SUITE(text);

static void assert_sanitised(const char *text, const char *expected) {
    char *clean = text_sanitise(bytes_of_text(text));
    cr_assert_str_eq(clean, expected);
    free(clean);
}

Test(text, sanitising_drops_what_cannot_be_seen) {
    assert_sanitised("  Ann \t Lee\n", "Ann Lee");
    assert_sanitised("A\u200Bn\u00ADn\u3164\u2800\x1b", "Ann");
    assert_sanitised("e\u0301 \uD55C\U0001F30A", "\u00E9 \uD55C\U0001F30A");
    assert_sanitised("", "");
    cr_assert_null(text_sanitise(bytes_of_text("caf\xE9")));
}

// A name that changed each time would be another room's after a restart.
Test(text, sanitising_again_changes_nothing) {
    static const char *const LETTERS[] = {"e",      " ",      "\n",     "\u0301", "\u0323",
                                          "\u2800", "\uE000", "\u2028", "\u200D", "\u2000",
                                          "\u1112", "\u1161", "\u11AB", "\u0958", "\u212B"};
    assert_sanitised("e\u2800\u0301", "\u00E9");
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        Buffer text = {0};
        for (int i = 0; i < 6; i++) {
            buffer_append(&text, bytes_of_text(LETTERS[random_below(&random, COUNT_OF(LETTERS))]));
        }
        char *clean = text_sanitise(buffer_bytes(&text));
        assert_sanitised(clean, clean);
        free(clean);
        ARRAY_FREE(&text);
    }
}

Test(text, a_copy_is_never_cut_inside_a_character) {
    char small[6];
    cr_assert_not(TEXT_COPY(small, "\uD55C\uAE00"));
    cr_assert_str_eq(small, "\uD55C");
    cr_assert(TEXT_COPY(small, "12345"));
}

Test(text, escaping_leaves_nothing_that_steers_a_terminal) {
    char *escaped = text_escape("a\x1b[2J\n\xff \u00E9");
    cr_assert_str_eq(escaped, "a\\x1b[2J\\x0a\\xff \u00E9");
    free(escaped);
}

Test(text, decimals_read_back_as_written) {
    for (int64_t value = -1200; value <= 1200; value++) {
        int64_t read;
        cr_assert(number_parse(number_format(value, 3).text, 3, &read) && read == value);
    }
    cr_assert_str_eq(number_format(150, 2).text, "1.5");
    const char *wrong[] = {"12x", "", "-", ".", "1.5", "1,5", "1 2", "1e3", "1.000"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        cr_assert_not(number_parse(wrong[i], 0, &(int64_t){0}), "%s", wrong[i]);
    }
}

Test(text, a_square_root_is_rounded_down) {
    for (int64_t root = 1; root < INT32_MAX; root += 1 + root / 100) {
        cr_assert_eq(number_square_root(root * root), root);
        cr_assert_eq(number_square_root(root * root - 1), root - 1);
    }
}
