// /metrics and /healthz, as curl sees them.
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/io/http.h"
#include "tests/server/operating/operator.h"

SUITE(operating_metrics);

static TestServer metrics_of(const TestServer *server) {
    TestServer metrics = {0};
    const char *line = strstr(program_out(&server->program), "metrics on ");
    cr_assert(line && sscanf(line, "metrics on %271s", metrics.connect.text) == 1);
    cr_assert(address_parse(metrics.connect.text, &metrics.address));
    return metrics;
}

// The body, and then the status.
static const char *fetch(const TestServer *server, const char *method, const char *path) {
    char *url = text_format("http://%s%s", metrics_of(server).connect.text, path);
    Program curl = program_run(
        0, WORDS("curl", "-qsS", "--noproxy", "*", "-w", "%{http_code}", "-X", method, url));
    free(url);
    return program_out(&curl);
}

static double figure(const char *page, const char *name) {
    char *start = text_format("\n%s ", name);
    assert_contains(page, start);
    double value = strtod(strstr(page, start) + strlen(start), NULL);
    free(start);
    return value;
}

Test(operating_metrics, the_figures_follow_what_happens) {
    TestServer server = test_server_start(
        WORDS("--metrics", "127.0.0.1:0", "--pack", QUICK_PACK, "--max-speed", "100"));
    program_run(
        0, WORDS("breakwater-server", "bots", "--connect", server.connect.text, "--speed", "100"));
    TestClient ann;
    test_client_join(&ann, &server, JOIN_OPEN, "marker", "marker");
    cr_assert_eq(test_client_command(&ann, (Command){COMMAND_SPEED, .value = 101}),
                 REFUSAL_TOO_FAST);
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "#none"), "no_such_room");

    const char *page = fetch(&server, "GET", "/metrics");
    const char *const *ones =
        WORDS("breakwater_rooms", "breakwater_viewers", "breakwater_matches_total",
              "breakwater_refusals_total{reason=\"too_fast\"}",
              "breakwater_closes_total{reason=\"no_such_room\"}");
    for (; *ones; ones++) {
        cr_assert_eq(figure(page, *ones), 1, "%s", *ones);
    }
    const char *const *positive =
        WORDS("breakwater_ticks_total", "breakwater_sends_total", "breakwater_sent_bytes_total",
              "breakwater_received_bytes_total", "breakwater_tick_work_seconds_sum",
              "breakwater_tick_lateness_seconds_bucket{le=\"1\"}", "process_resident_memory_bytes");
    for (; *positive; positive++) {
        cr_assert_gt(figure(page, *positive), 0, "%s", *positive);
    }
    cr_assert_eq(figure(page, "breakwater_journal_errors_total"), 0);
    cr_assert_null(strstr(page, "marker"));
    WAIT_UNTIL(figure(fetch(&server, "GET", "/metrics"), "breakwater_storage_bytes") > 0);
    test_client_close(&ann);
    test_server_stop(&server);
}

Test(operating_metrics, health_says_why_no_match_can_start) {
    TestServer server = test_server_start(WORDS("--metrics", "127.0.0.1:0", "--max-storage", "1"));
    cr_assert_str_eq(fetch(&server, "GET", "/healthz"), "ok\n200");
    cr_assert_str_eq(fetch(&server, "POST", "/healthz"), "405");
    assert_contains(fetch(&server, "GET", "/keys"), "\n404");
    int ann = guest_join(&server, "127.0.0.1", "a", "Ann");
    cr_assert_eq(truncate(scratch_file("state/damaged/big", ""), 1 << 20), 0);
    WAIT_UNTIL(text_equal(fetch(&server, "GET", "/healthz"), "storage_full\n503"));
    struct rlimit usual;
    cr_assert_eq(
        prlimit(server.program.pid, RLIMIT_FSIZE, &(struct rlimit){0, RLIM_INFINITY}, &usual), 0);
    cr_assert_str_eq(guest_try(&server, "127.0.0.1", "a"), "welcome");
    cr_assert_str_eq(fetch(&server, "GET", "/healthz"), "recording_fails\n503");
    cr_assert_gt(figure(fetch(&server, "GET", "/metrics"), "breakwater_journal_errors_total"), 0);
    cr_assert_eq(prlimit(server.program.pid, RLIMIT_FSIZE, &usual, NULL), 0);
    ADMIN(0, "drain");
    cr_assert_str_eq(fetch(&server, "GET", "/healthz"), "draining\n503");
    close(ann);
    cr_assert_eq(program_wait(&server.program), 0, "%s", program_err(&server.program));
}

Test(operating_metrics, idle_connections_are_dropped_to_make_way) {
    TestServer server = test_server_start(WORDS("--metrics", "127.0.0.1:0"));
    TestServer metrics = metrics_of(&server);
    int oldest = test_server_connect(&metrics);
    for (int i = 1; i < HTTP_CONNECTIONS_MAX; i++) {
        test_server_connect(&metrics);
    }
    cr_assert_str_eq(fetch(&server, "GET", "/healthz"), "ok\n200");
    cr_assert_eq(read(oldest, &(char){0}, 1), 0);
    test_server_stop(&server);
}

Test(operating_metrics, the_library_is_loaded_only_for_them_and_a_busy_port_is_an_error) {
    TestServer server = test_server_start(WORDS(NULL));
    char *maps = text_format("/proc/%d/maps", server.program.pid);
    assert_contains(file_text(maps), "libuv");
    cr_assert_null(strstr(file_text(maps), "microhttpd"));
    free(maps);
    Program second = program_run(
        1, WORDS("breakwater-server", "--listen", "127.0.0.1:0", "--metrics", server.connect.text));
    assert_contains(program_err(&second), "cannot listen for metrics: address already in use");
    test_server_stop(&server);
}
