// Starting a server, and joining it.
#include "tests/support/server.h"

#include <signal.h>
#include <unistd.h>

#include "common/base/number.h"
#include "common/base/text.h"
#include "server/tools/replay_files.h"

static const char READY[] = "listening on ";

static void launch(TestServer *server, const char *listen, const char *const *options) {
    const char *words[64] = {"breakwater-server", "serve",      "--listen", listen,
                             "--state",           server->state};
    for (size_t i = 0; options[i]; i++) {
        words[6 + i] = options[i];
    }
    Program *program = &server->program;
    *program = program_start(words);
    WAIT_UNTIL(strchr(program_out(program), '\n') || !program_is_running(program));
    char address[sizeof server->connect.text];
    cr_assert(strncmp(program_out(program), READY, strlen(READY)) == 0, "%s", program_err(program));
    TEXT_COPY(address, program_out(program) + strlen(READY));
    address[strcspn(address, "\n")] = '\0';
    cr_assert(address_parse(address, &server->address));
    server->connect = address_format(&server->address);
}

TestServer test_server_start(const char *const *options) {
    signal(SIGPIPE, SIG_IGN);
    TestServer server = {.state = scratch_path("state")};
    launch(&server, "127.0.0.1:0", options);
    return server;
}

void test_server_restart(TestServer *server, const char *const *options) {
    AddressText listen = server->connect;
    launch(server, listen.text, options);
}

void test_server_stop(TestServer *server) {
    cr_assert(program_is_running(&server->program), "%s", program_err(&server->program));
    kill(server->program.pid, SIGTERM);
    // It waits for its clients to read their goodbye.
    LOOP_UNTIL(!program_is_running(&server->program));
    cr_assert_eq(server->program.status, 0, "%s", program_err(&server->program));
}

Paths test_server_files(const TestServer *server, const char *folder) {
    char *path = text_format("%s/%s", server->state, folder);
    Paths paths = {0};
    Errors errors = {0};
    folder_list(path, "", &paths, &errors);
    assert_no_errors(&errors);
    free(path);
    return paths;
}

void test_server_verify(const TestServer *server, size_t replays) {
    Paths paths = test_server_files(server, "replays");
    cr_assert_eq(paths.count, replays, "%zu replays", paths.count);
    ARRAY_EACH (path, &paths) {
        Errors errors = {0};
        FileVerdict verdict = replay_verify_file(*path, &errors);
        assert_no_errors(&errors);
        cr_assert(verdict.complete, "%s is incomplete", *path);
    }
    paths_deinit(&paths);
}

int test_server_connect(const TestServer *server) {
    struct addrinfo *found;
    cr_assert_eq(getaddrinfo(server->address.host, number_format(server->address.port, 0).text,
                             &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found),
                 0);
    int descriptor = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(connect(descriptor, found->ai_addr, found->ai_addrlen), 0);
    freeaddrinfo(found);
    return descriptor;
}

void test_clients_run(void) {
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
}

static void on_event(Viewer *viewer, const ViewerEvent *event) {
    TestClient *client = CONTAINER_OF(viewer, TestClient, session.viewer);
    client->messages[event->message->kind]++;
    client->last[event->message->kind] = *event->message;
    if (event->kind == VIEWER_ANSWER) {
        client->refusal = event->refusal;
    }
}

void test_client_open(TestClient *client, const SessionOptions *options) {
    *client = (TestClient){0};
    session_open(&client->session, uv_default_loop(), options, on_event);
}

void test_client_join(TestClient *client, const TestServer *server, JoinIntent intent,
                      const char *room, const char *name) {
    test_client_open(client, &(SessionOptions){.address = server->address});
    Join join = {.intent = intent, .token = token_draw()};
    TEXT_COPY(join.room, room);
    TEXT_COPY(join.name, name);
    const Viewer *viewer = &client->session.viewer;
    viewer_join(&client->session.viewer, &join);
    LOOP_UNTIL(viewer->in_room || client->session.state == SESSION_ENDED);
    cr_assert(viewer->in_room, "%s: %s", CLOSE_TEXTS[viewer->close_reason].name,
              viewer->close_text);
}

Refusal test_client_command(TestClient *client, Command command) {
    cr_assert(viewer_command(&client->session.viewer, command));
    session_flush(&client->session);
    LOOP_UNTIL(client->session.viewer.pending.count == 0);
    return client->refusal;
}

void test_client_request(TestClient *client, const Request *request) {
    viewer_request(&client->session.viewer, request);
    session_flush(&client->session);
}

void test_client_close(TestClient *client) {
    session_close(&client->session);
    test_clients_run();
}
