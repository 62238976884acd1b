// Integer roots and fixed-point decimals.
#include "common/base/number.h"

#include <inttypes.h>
#include <stdio.h>

static const int64_t LARGEST = 1000000000000000;
static const char DIGITS[] = "0123456789";

// Newton's method, which falls to the root from any start above it.
int32_t number_square_root(int64_t value) {
    if (value <= 0) {
        return 0;
    }
    int64_t root = INT64_C(1) << ((65 - __builtin_clzll((uint64_t)value)) / 2);
    for (int64_t next; (next = (root + value / root) / 2) < root;) {
        root = next;
    }
    return (int32_t)root;
}

static int64_t with_digit(int64_t value, int digit) {
    return value >= LARGEST / 10 ? LARGEST : value * 10 + digit;
}

bool number_parse(const char *text, int decimals, int64_t *value) {
    bool negative = *text == '-';
    text += *text == '-' || *text == '+';
    size_t whole_digits = strspn(text, DIGITS);
    const char *fraction = text + whole_digits + (text[whole_digits] == '.');
    size_t fraction_digits = strspn(fraction, DIGITS);
    if (fraction[fraction_digits] != '\0' || whole_digits + fraction_digits == 0) {
        return false;
    }
    int64_t magnitude = 0;
    for (size_t i = 0; i < whole_digits; i++) {
        magnitude = with_digit(magnitude, text[i] - '0');
    }
    for (int i = 0; i < decimals; i++) {
        magnitude = with_digit(magnitude, *fraction ? *fraction++ - '0' : 0);
    }
    *value = negative ? -magnitude : magnitude;
    // Three zeros may be a group of thousands, as "1.000" is in German.
    bool ambiguous = decimals == 0 && fraction_digits == 3;
    return fraction[strspn(fraction, "0")] == '\0' && !ambiguous;
}

bool number_parse_percent(const char *text, int decimals, int64_t *value) {
    static const char *const SIGNS[] = {"", "%", " %", "\u00A0%", "\u202F%", NULL};
    size_t length = strspn(text, "+-.0123456789");
    const char *const *sign = SIGNS;
    while (*sign && strcmp(text + length, *sign) != 0) {
        sign++;
    }
    char *number = bytes_to_text((Bytes){(const uint8_t *)text, length});
    bool ok = *sign && number_parse(number, decimals, value);
    free(number);
    return ok;
}

NumberText number_format(int64_t value, int decimals) {
    for (; decimals > 0 && value % 10 == 0; decimals--) {
        value /= 10;
    }
    NumberText number;
    int width = decimals + 1 + (value < 0);
    int length = snprintf(number.text, sizeof number.text - 1, "%0*" PRId64, width, value);
    if (decimals > 0) {
        char *point = number.text + length - decimals;
        memmove(point + 1, point, (size_t)decimals + 1);
        *point = '.';
    }
    return number;
}
