// INI sections fill structs, and every mistake is named with its line.
#include "common/base/keys.h"
#include "common/base/text.h"
#include "tests/support/suite.h"

SUITE(keys);

typedef struct {
    int32_t range;
    bool flying;
    char name[8];
} Unit;

static const Key UNIT_KEYS[] = {
    {KEY_NUMBER(Unit, "range", range, 50, 900), .decimals = 2, .required = true},
    {KEY_FLAG(Unit, "can_fly", flying)},
    {KEY_TEXT(Unit, "name", name)},
};

static Unit read_unit(const char *text, Errors *errors) {
    Ini ini = {0};
    Unit unit = {0};
    ini_read(&ini, source_of("u.ini", text), errors);
    ARRAY_EACH (section, &ini) {
        keys_read(KEYS_OF(UNIT_KEYS), section, &unit, errors);
    }
    ini_deinit(&ini);
    return unit;
}

Test(keys, a_file_as_people_type_it_reads_like_a_clean_one) {
    Errors errors = {0};
    Unit unit = read_unit("\xEF\xBB\xBF[Unit]\r\n\r\n  RANGE : 2.50 # far\r\n"
                          "\tCan Fly = Yes ; so it does\r\nname = \"Bo\"  ",
                          &errors);
    assert_no_errors(&errors);
    Buffer out = {0};
    keys_write(KEYS_OF(UNIT_KEYS), &unit, NULL, &out);
    cr_assert_str_eq(buffer_text(&out), "range=2.5\ncan_fly=yes\nname=Bo\n");
    ARRAY_FREE(&out);
}

Test(keys, every_mistake_is_reported_with_its_line) {
    Errors errors = {0};
    read_unit("[a]\nrnage = 1\nname = x\nname = y\nwhat\n[b]\nrange = 12x\n[c]\nrange = 10\n[d",
              &errors);
    assert_error(&errors, "u.ini:10: 'range' is missing");
    assert_error(&errors, "u.ini:2: unknown key 'rnage': did you mean 'range'?");
    assert_error(&errors, "u.ini:4: 'name' is already set on line 3");
    assert_error(&errors, "u.ini:5: 'what' is not 'key = value'");
    assert_error(&errors, "u.ini:7: range: '12x' is not a number");
    assert_error(&errors, "u.ini:9: range: 10 is out of range (0.5 to 9)");
    assert_error(&errors, "u.ini:10: this heading lacks its ']'");
    errors_deinit(&errors);
}

Test(keys, a_file_that_is_not_utf8_is_told_so_however_its_lines_end) {
    static const char *const TEXTS[] = {"[a]\n\nname = caf\xE9", "[a]\r\n\r\nname = caf\xE9",
                                        "[a]\r\r\xE9"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Errors errors = {0};
        read_unit(TEXTS[i], &errors);
        assert_error(&errors, "u.ini:3: this is not UTF-8");
        errors_deinit(&errors);
    }
}

Test(keys, what_inih_would_cut_short_is_refused) {
    char *text = text_format("[%0*d]\nrange = %0*d\n[%0*d]\nrange = %0*d\n", INI_HEADING_BYTES_MAX,
                             0, INI_LINE_BYTES_MAX - 8, 1, INI_HEADING_BYTES_MAX + 1, 0,
                             INI_LINE_BYTES_MAX - 7, 2);
    Errors errors = {0};
    cr_assert_eq(read_unit(text, &errors).range, 100);
    assert_error(&errors, "u.ini:3: this heading is longer than 48 bytes");
    assert_error(&errors, "u.ini:4: this line is longer than 196 bytes");
    cr_assert_eq(errors.count, 2);
    errors_deinit(&errors);
    free(text);
}
