// breakwater-server: picks the subcommand.
#include "common/base/text.h"
#include "common/files/process.h"
#include "server/tools/subcommands.h"

static const struct {
    const char *name;
    Subcommand *run;
    const char *summary;
} SUBCOMMANDS[] = {
    {"serve", serve_subcommand, "run a dedicated server (the default)"},
    {"check", check_subcommand, "check a pack of units, waves and maps"},
    {"simulate", simulate_subcommand, "forecast how a pack will play"},
    {"replay", replay_subcommand, "verify, summarise or export replays and scenarios"},
    {"bots", bots_subcommand, "have bots play on a server"},
    {"admin", admin_subcommand, "control a running server"},
};

static const Usage USAGE = {.program = "breakwater-server"};

static ExitStatus print_help(void) {
    printf("Usage: breakwater-server [COMMAND] [OPTION]...\n"
           "Breakwater's headless server and tools.\n\nCommands:\n");
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS); i++) {
        printf("  %-10s%s\n", SUBCOMMANDS[i].name, SUBCOMMANDS[i].summary);
    }
    printf("\nEach has its own --help, and --version.\n\nExample:\n  breakwater-server serve "
           "--help\n");
    return EXIT_DONE;
}

static ExitStatus run(Arguments arguments) {
    const char *first = arguments.count > 0 ? arguments.words[0] : "-";
    if (text_equal(first, "--help") || text_equal(first, "-h") || text_equal(first, "help")) {
        return print_help();
    }
    if (first[0] == '-') {
        return serve_subcommand(arguments);
    }
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS); i++) {
        if (text_equal(first, SUBCOMMANDS[i].name)) {
            return SUBCOMMANDS[i].run((Arguments){arguments.words + 1, arguments.count - 1});
        }
    }
    return usage_fail(&USAGE, "unknown command '%s'", first);
}

int main(int argc, char **argv) {
    process_prepare();
    ExitStatus status = run((Arguments){argv + 1, (size_t)argc - 1});
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("breakwater-server: standard output");
        return EXIT_BAD_INPUT;
    }
    return (int)status;
}
