// The server as a process: its streams, its log, its signals and its open files.
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/io/log.h"
#include "tests/server/operating/operator.h"

SUITE(operating_process);

#define SERVE "breakwater-server", "--listen", "127.0.0.1:0", "--state", scratch_path("state")

static const char STATUS[] = "{\"verb\": \"status\"}";
static const char SAY[] = "{\"verb\": \"say\", \"text\": \"hello\"}";

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

static size_t count_dropped(const char *log) {
    const char *mark = "lines_dropped detail=\"";
    size_t count = 0;
    for (; (log = strstr(log, mark)); log++) {
        count += strtoul(log + strlen(mark), NULL, 10);
    }
    return count;
}

Test(operating_process, it_starts_whatever_its_standard_input_is) {
    int ended[2];
    cr_assert_eq(pipe(ended), 0);
    close(ended[1]);
    const int inputs[] = {-1, open("/dev/null", O_RDONLY), open("Makefile", O_RDONLY), ended[0]};
    const int signals[] = {SIGTERM, SIGINT, SIGHUP, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        Program server = program_start_on(inputs[i], WORDS(SERVE));
        WAIT_UNTIL(operator_call(STATUS));
        cr_assert_eq(program_stop(&server, signals[i]), 0, "%s", program_err(&server));
    }
}

Test(operating_process, a_signal_during_recovery_is_a_clean_stop) {
    scratch_file("state/journals/.keep", "");
    // Recovery waits on this for as long as the test likes.
    const char *journal = scratch_path("state/journals/20200101-000000-00000000.journal");
    cr_assert_eq(mkfifo(journal, 0600), 0);
    Program server = program_start(WORDS(SERVE));
    int writing = open(journal, O_WRONLY);
    kill(server.pid, SIGTERM);
    close(writing);
    cr_assert_eq(program_wait(&server), 0, "%s", program_err(&server));
    assert_contains(program_err(&server), "server_stopping");
}

Test(operating_process, a_log_that_nobody_reads_stalls_nothing) {
    const char *path = scratch_path("log");
    cr_assert_eq(mkfifo(path, 0600), 0);
    int reading = open(path, O_RDONLY | O_NONBLOCK);
    cr_assert_gt(fcntl(reading, F_SETPIPE_SZ, 8192), 0);
    Program server =
        program_start(WORDS("sh", "-c", "exec \"$@\" 2>\"$0\"", path, SERVE, "--log-rate", "0"));
    WAIT_UNTIL(operator_call(STATUS));
    const size_t said = 2000;
    for (size_t i = 0; i < said; i++) {
        cr_assert(operator_call(SAY));
    }
    Buffer log = {0};
    while (!strstr(buffer_text(&log), "lines_dropped")) {
        uint8_t part[BUFSIZ];
        ssize_t size;
        WAIT_UNTIL((size = read(reading, part, sizeof part)) > 0);
        buffer_append(&log, (Bytes){part, (size_t)size});
    }
    cr_assert_eq(count_of(buffer_text(&log), "admin_say") + count_dropped(buffer_text(&log)), said);
    ARRAY_FREE(&log);
    close(reading);
    cr_assert(operator_call(SAY));
    cr_assert_eq(program_stop(&server, SIGTERM), 0);
}

Test(operating_process, a_flood_is_counted_and_hides_no_line_of_another_level) {
    TestServer server = test_server_start(WORDS("--log-rate", "1"));
    const size_t flood = 300;
    for (size_t i = 0; i < flood; i++) {
        cr_assert(operator_call("{}"));
    }
    cr_assert(operator_call(SAY));
    test_server_stop(&server);
    const char *log = program_err(&server.program);
    assert_contains(log, " info admin_say ");
    cr_assert_geq(count_of(log, "admin_request"), LOG_BURST_SECONDS);
    cr_assert_gt(count_dropped(log), 0);
    cr_assert_eq(count_of(log, "admin_request") + count_dropped(log), flood);
}

Test(operating_process, names_stay_text_in_both_formats) {
    TestServer server = test_server_start(WORDS(NULL));
    close(guest_join(&server, "127.0.0.1", "a", "x\\\" address=\"y"));
    test_server_stop(&server);
    assert_contains(program_err(&server.program), "player=\"x\\\\\\\" address=\\\"y\" address=");

    server = test_server_start(WORDS("--log-format", "json", "--log-level", "warning"));
    char *name = text_format("\"\n\x1b%01000d", 0);
    ADMIN(1, "say", "hello", "--room", name);
    free(name);
    test_server_stop(&server);
    json_t *line = json_loads(program_err(&server.program), 0, NULL);
    cr_assert_str_eq(text_at(line, "level"), "warning");
    cr_assert_str_eq(text_at(line, "event"), "admin_say");
    cr_assert_eq(strlen(text_at(line, "detail")), LOG_FIELD_BYTES_MAX);
    cr_assert_null(strpbrk(text_at(line, "detail"), "\n\x1b"));
    json_decref(line);
}

Test(operating_process, connections_are_kept_below_the_limit_on_open_files) {
    TestServer server = {.program = program_start(WORDS("prlimit", "--nofile=242", SERVE))};
    WAIT_UNTIL(operator_call(STATUS));
    assert_contains(program_err(&server.program), "allows 40 connections and 10 rooms");
    cr_assert(address_parse(text_at(operator_status(), "listen"), &server.address));
    int held[40];
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        held[i] = guest_join(&server, "127.0.0.1", (char[]){(char)('a' + i / 4), 0}, "Ann");
    }
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "a"), "server_full");
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        close(held[i]);
    }
    test_server_stop(&server);
}

Test(operating_process, a_hang_up_that_was_ignored_at_the_start_stays_ignored) {
    signal(SIGHUP, SIG_IGN);
    TestServer server = test_server_start(WORDS("--pack", QUICK_PACK));
    kill(server.program.pid, SIGHUP);
    for (int i = 0; i < 2; i++) {
        program_run(0, WORDS("breakwater-server", "admin", "--state", server.state, "status"));
    }
    test_server_stop(&server);
}
