// Addresses as people type them.
#include "common/net/address.h"

#include "common/base/text.h"
#include "tests/support/suite.h"

SUITE(address);

Test(address, each_way_of_writing_one_is_read) {
    static const char *const CASES[][2] = {
        {"example.org", "example.org:7420"},
        {"192.0.2.7:65535", "192.0.2.7:65535"},
        {":0", ":0"},
        {"2001:db8::1", "[2001:db8::1]:7420"},
        {"[::1]", "[::1]:7420"},
        {"[::1]:80", "[::1]:80"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Address address;
        cr_assert(address_parse(CASES[i][0], &address), "%s", CASES[i][0]);
        cr_assert_str_eq(address_format(&address).text, CASES[i][1]);
    }
}

Test(address, anything_else_is_refused) {
    static const char *const CASES[] = {"",     "7420",  "0",    "a:",      "a:65536",
                                        "a:-1", "a:1.0", "[::1", "[::1]80", "http://a",
                                        "a b",  "é",     "a]"};
    Address address;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        cr_assert_not(address_parse(CASES[i], &address), "%s", CASES[i]);
    }
    char *name = text_format("%0*x", (int)sizeof address.host, 0xa);
    cr_assert_not(address_parse(name, &address));
    cr_assert(address_parse(name + 1, &address));
    free(name);
}
