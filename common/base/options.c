// Command lines, on getopt_long.
#include "common/base/options.h"

#include <getopt.h>

#include "common/base/text.h"
#include "common/base/version.h"

enum {
    OPTION_HELP = 'h',
    OPTION_VERSION = 256,
    FIRST_ROW,
    HELP_COLUMN = 26,
};

ExitStatus usage_fail(const Usage *usage, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = text_format_list(format, arguments);
    va_end(arguments);
    char *escaped = text_escape(message);
    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", usage->program, escaped, usage->program);
    free(escaped);
    free(message);
    return EXIT_BAD_USAGE;
}

static void print_option(const char *name, const char *argument, const char *help) {
    int width = printf("  --%s %s", name, argument ? argument : "");
    printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", help);
}

static void print_help(const Usage *usage) {
    printf("Usage: %s [OPTION]...%s%s\n%s\n\nOptions:\n", usage->program,
           usage->operands ? " " : "", usage->operands ? usage->operands : "", usage->summary);
    for (const Option *row = usage->options; row < usage->options + usage->option_count; row++) {
        print_option(row->key.name, row->argument, row->help);
    }
    print_option("help", NULL, "show this help");
    print_option("version", NULL, "show the version");
    printf("\nExample:\n  %s\n", usage->example);
}

static struct option *long_options(const Usage *usage) {
    struct option *options = NEW_ARRAY(struct option, usage->option_count + 3);
    options[0] = (struct option){"help", no_argument, NULL, OPTION_HELP};
    options[1] = (struct option){"version", no_argument, NULL, OPTION_VERSION};
    for (size_t i = 0; i < usage->option_count; i++) {
        const Key *key = &usage->options[i].key;
        int has_argument = key->type == KEY_TYPE_FLAG ? no_argument : required_argument;
        options[i + 2] = (struct option){key->name, has_argument, NULL, FIRST_ROW + (int)i};
    }
    return options;
}

static bool take_row(const Usage *usage, const Key *key, void *record) {
    if (key->type == KEY_TYPE_CUSTOM) {
        memcpy((char *)record + key->offset, &optarg, sizeof optarg);
        return true;
    }
    Errors errors = {0};
    bool ok = key_read(key, optarg ? optarg : "yes", (Place){"", 0}, record, &errors);
    ARRAY_EACH (error, &errors.kept) {
        usage_fail(usage, "--%s", error->message);
    }
    errors_deinit(&errors);
    return ok;
}

static bool take(const Usage *usage, int found, const char *word, void *record,
                 ExitStatus *status) {
    *status = EXIT_BAD_USAGE;
    if (found >= FIRST_ROW) {
        return take_row(usage, &usage->options[found - FIRST_ROW].key, record);
    }
    if (found == OPTION_HELP) {
        print_help(usage);
        *status = EXIT_DONE;
    } else if (found == OPTION_VERSION) {
        printf("Breakwater %s\n", BREAKWATER_VERSION);
        *status = EXIT_DONE;
    } else if (found == ':') {
        usage_fail(usage, "'%s' needs a value", word);
    } else if (optopt > 0 && optopt < OPTION_VERSION) {
        usage_fail(usage, "unknown option '-%c'", optopt);
    } else {
        usage_fail(usage, "unknown option '%s'", word);
    }
    return false;
}

bool options_read(const Usage *usage, Arguments arguments, void *record, Arguments *operands,
                  ExitStatus *status) {
    // getopt_long skips a first word, for which the one before these will do.
    char **words = arguments.words - 1;
    int count = (int)arguments.count + 1;
    struct option *options = long_options(usage);
    bool go_on = true;
    optind = 0;
    for (int found; go_on && (found = getopt_long(count, words, ":h", options, NULL)) != -1;) {
        go_on = take(usage, found, words[optind - 1], record, status);
    }
    free(options);
    if (go_on && usage->operands) {
        *operands = (Arguments){words + optind, (size_t)(count - optind)};
    } else if (go_on && optind < count) {
        *status = usage_fail(usage, "unexpected '%s'", words[optind]);
        return false;
    }
    return go_on;
}
