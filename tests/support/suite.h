// What every test file includes. Tests run from the top of the checkout.
#pragma once

#include <criterion/criterion.h>

#include "common/base/errors.h"
#include "common/base/lines.h"

// criterion loses time-outs when they differ within one program, so all suites share this one.
#define SUITE(...) TestSuite(__VA_ARGS__, .timeout = 180)

// The bytes of a string literal, which may hold zeros.
#define RAW(text) ((Bytes){(const uint8_t *)(text), sizeof(text) - 1})

Source source_of(const char *name, const char *text);

// Fails the test, showing the errors, if there are any.
void assert_no_errors(const Errors *errors);
// Fails the test unless the errors, as they would be printed, contain `expected`.
void assert_error(const Errors *errors, const char *expected);
void assert_contains(const char *text, const char *expected);

// `relative` within a folder of this test's own, which is removed when the test ends. The string
// lasts as long.
const char *scratch_path(const char *relative);
// Writes a file there, with its folders, and returns its path.
const char *scratch_file(const char *relative, const char *text);
