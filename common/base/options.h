// A table of command-line options that fills a struct and prints its own help.
#pragma once

#include "common/base/keys.h"

// A KEY_FLAG takes no argument. An OPTION_STRING is a `const char *` into the command line.
typedef struct {
    Key key;
    const char *argument; // As the help shows it.
    const char *help;
} Option;

#define OPTION_STRING(Struct, key, member) KEY_MEMBER(Struct, key, member, KEY_TYPE_CUSTOM)

typedef struct {
    const char *program;  // "breakwater-server check"
    const char *operands; // As the help shows them; NULL if it takes none.
    const char *summary;
    const char *example;
    const Option *options;
    size_t option_count;
} Usage;

#define USAGE_OPTIONS(rows) .options = (rows), .option_count = COUNT_OF(rows)

// The words of `argv` after the name of the program or subcommand.
typedef struct {
    char **words;
    size_t count;
} Arguments;

// Sets the members of `record` that the arguments name. Returns true if the program should go on.
// Otherwise it has printed the help, the version or what is wrong, and `status` says how to exit.
// `operands` may be NULL if the usage has none.
bool options_read(const Usage *usage, Arguments arguments, void *record, Arguments *operands,
                  ExitStatus *status);

// Prints what is wrong and where to find help.
PRINTF_LIKE(2) ExitStatus usage_fail(const Usage *usage, const char *format, ...);
