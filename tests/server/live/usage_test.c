// The command line: help, versions and mistakes.
#include "common/base/text.h"
#include "tests/support/program.h"

SUITE(usage);

Test(usage, every_subcommand_has_help_a_version_and_a_place_in_the_manual_page) {
    Program overview = program_run(0, WORDS("breakwater-server", "--help"));
    const char *line = strstr(program_out(&overview), "Commands:\n");
    int commands = 0;
    for (char name[16]; (line = strchr(line, '\n') + 1)[0] == ' '; commands++) {
        cr_assert_eq(sscanf(line, "%15s", name), 1);
        Program help = program_run(0, WORDS("breakwater-server", name, "--help"));
        assert_contains(program_out(&help), "Example:\n  breakwater-server ");
        char *entry = text_format("^\\.B[IR]? \"?%s\\b", name);
        program_run(0, WORDS("grep", "-E", entry, "docs/deploy/breakwater-server.6"));
        free(entry);
        Program version = program_run(0, WORDS("breakwater-server", name, "--version"));
        assert_contains(program_out(&version), "Breakwater ");
    }
    cr_assert_geq(commands, 5);
}

static void assert_misused(const char *const *words, const char *message) {
    Program program = program_run(EXIT_BAD_USAGE, words);
    assert_contains(program_err(&program), message);
    cr_assert_str_empty(program_out(&program));
}

Test(usage, a_mistake_is_named_and_exits_with_2) {
    assert_misused(WORDS("breakwater-server", "serv\x1b"), "unknown command 'serv\\x1b'");
    assert_misused(WORDS("breakwater-server", "check", "--colour"), "unknown option '--colour'");
    assert_misused(WORDS("breakwater-server", "check", "-xy"), "unknown option '-x'");
    assert_misused(WORDS("breakwater-server", "check", "--map"), "'--map' needs a value");
    assert_misused(WORDS("breakwater-server", "check", "a.map"), "unexpected 'a.map'");
    assert_misused(WORDS("breakwater-server", "simulate", "--players", "5"),
                   "--players: 5 is out of range (1 to 4)");
    assert_misused(WORDS("breakwater-server", "simulate", "--strategy", "best"),
                   "not one of idle, novice, expert");
    assert_misused(WORDS("breakwater-server", "replay"), "say verify, info or export");
    assert_misused(WORDS("breakwater-server", "bots"), "--connect");
    assert_misused(WORDS("breakwater-server", "bots", "--connect", "127.0.0.1:99999"), "--connect");
    assert_misused(WORDS("breakwater-server", "bots", "--connect", "127.0.0.1:1", "--clients", "5"),
                   "need --spectate");
    assert_misused(WORDS("breakwater-server", "--listen", "127.0.0.1:0", "--metrics", "9420"),
                   "--metrics: '9420' is not HOST:PORT");
    assert_misused(WORDS("breakwater-server", "admin", "dance"), "unknown verb 'dance'");
}

Test(usage, output_that_is_lost_is_a_failure) {
    Program full = program_run(1, WORDS("sh", "-c", "breakwater-server --help >/dev/full"));
    assert_contains(program_err(&full), "standard output");
}
