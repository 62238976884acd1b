// The file of known servers as people edit it, and the secrets that are bound to its fingerprints.
#include "common/net/pins.h"

#include "common/base/text.h"
#include "tests/support/program.h"

SUITE(pins);

#define EIGHT(text) text text text text text text text text
#define OLD EIGHT("abababab")
#define OLD_WITH_COLONS "AB:AB:AB:AB:AB:AB:AB:AB" EIGHT(":AB:AB:AB")
#define RENEWED EIGHT("01234567")

static const Address SERVER = {"example.org", DEFAULT_PORT};
static const Pin PIN = {{RENEWED}, {OLD}};

Test(pins, every_spelling_of_a_line_names_the_same_server) {
    static const char *const LINES[] = {
        "example.org:7420 " OLD " " OLD "\n",
        "example.org " OLD,
        "EXAMPLE.org.:7420\t" OLD_WITH_COLONS "\r\n",
        "  example.org, " OLD "; " OLD " # at home\r",
    };
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        char *text = text_format("\xef\xbb\xbf# mine\r\n\nexample.org:1 " OLD "\n%s", LINES[i]);
        const char *path = scratch_file("known", text);
        free(text);
        Errors errors = {0};
        pins_save(path, &SERVER, &PIN, &errors);
        assert_no_errors(&errors);
        cr_assert_str_eq(file_text(path), "# mine\n\nexample.org:1 " OLD "\n"
                                          "example.org:7420 " RENEWED " " OLD "\n");
    }
}

Test(pins, a_wrong_line_is_named_and_nothing_is_lost) {
    static const char *const CASES[][2] = {
        {"\nexample.org\n", "known:2: expected HOST:PORT"},
        {"example.org " OLD "ab\n", "known:1: expected HOST:PORT"},
        {"example.org " OLD " abab\n", "known:1: expected HOST:PORT"},
        {"example.org:port " OLD "\n", "known:1: expected HOST:PORT"},
        {"example.org " OLD " " OLD " " OLD "\n", "known:1: expected HOST:PORT"},
        {"example.org " OLD "\nExample.org " RENEWED, "known:2: example.org:7420 is already on"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *path = scratch_file("known", CASES[i][0]);
        Errors errors = {0};
        cr_assert_not(pins_save(path, &SERVER, &PIN, &errors));
        assert_error(&errors, CASES[i][1]);
        cr_assert_str_eq(file_text(path), CASES[i][0]);
        errors_deinit(&errors);
    }
}

// Were these to change, every saved seat would be lost. They are from Python's hmac module.
Test(pins, secrets_are_derived_as_the_protocol_says) {
    Token token = token_for_server(&(Token){"0123456789abcdef"}, &PIN.identity);
    cr_assert_arr_eq(token.bytes,
                     "\x22\xb5\xf6\xac\xca\xee\x18\x59\x76\x64\x6d\x32\x1e\xfc\x42\xa6",
                     TOKEN_BYTES);
    char password[PASSWORD_BYTES] = "pässword";
    password_prove(password, &PIN.identity);
    cr_assert_str_eq(password, "3b52bdfe7eb202d135830177b8655d8554a2f735fa3ab63e788675b287bfce3c");
}

Test(pins, a_blank_token_does_not_become_one_that_anyone_could_derive) {
    Token blank = {0};
    Token token = token_for_server(&blank, &PIN.identity);
    cr_assert_arr_eq(token.bytes, blank.bytes, TOKEN_BYTES);
}
