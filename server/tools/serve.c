// `breakwater-server serve`: runs a server until a signal stops it.
#include <signal.h>

#include "common/files/folders.h"
#include "server/io/server.h"
#include "server/tools/commands.h"

typedef struct {
    const char *listen;
    ServerOptions server;
} ServeOptions;

static const Option OPTIONS[] = {
    {{OPTION_STRING(ServeOptions, "listen", listen)}, "HOST:PORT", "port 0 picks a free one"},
    {{OPTION_STRING(ServeOptions, "state", server.state_folder)}, "DIR", "where matches are kept"},
    {{KEY_NUMBER(ServeOptions, "max-speed", server.lobby.max_speed, 1, SPEED_MAX)},
     "N",
     "the fastest that a match may be played (3)"},
    {{KEY_NUMBER(ServeOptions, "snapshot-rate", server.lobby.snapshot_rate, 1, TICKS_PER_SECOND)},
     "N",
     "writes a second to every viewer"},
    CONTENT_OPTIONS(ServeOptions, server.pack),
};

static const Usage USAGE = {
    .program = "breakwater-server serve",
    .summary = "Runs a dedicated server.",
    .example = "breakwater-server serve --listen 127.0.0.1:7420 --state ./state",
    USAGE_OPTIONS(OPTIONS),
};

static const int STOP_SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

typedef struct {
    Server *server;
    uv_signal_t handles[COUNT_OF(STOP_SIGNALS)];
} Signals;

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    Signals *signals = handle->data;
    server_stop(signals->server);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        uv_close((uv_handle_t *)&signals->handles[i], NULL);
    }
}

static ExitStatus serve(const ServerOptions *options) {
    Errors errors = {0};
    Signals signals = {.server = server_create(options, &errors)};
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    if (!signals.server) {
        return EXIT_BAD_INPUT;
    }
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        uv_signal_init(&signals.server->loop, &signals.handles[i]);
        signals.handles[i].data = &signals;
        uv_signal_start(&signals.handles[i], on_signal, STOP_SIGNALS[i]);
    }
    printf("listening on %s\n", address_format(&signals.server->listener.address).text);
    fflush(stdout);
    server_run(signals.server);
    return EXIT_DONE;
}

ExitStatus serve_command(Arguments arguments) {
    char *default_state = folders_state("server");
    ServeOptions options = {
        .listen = "127.0.0.1",
        .server = {.state_folder = default_state, .lobby = LOBBY_DEFAULTS},
    };
    ExitStatus status;
    if (options_read(&USAGE, arguments, &options, NULL, &status)) {
        status = address_parse(options.listen, &options.server.listen)
                     ? serve(&options.server)
                     : usage_fail(&USAGE, "--listen: '%s' is not HOST:PORT", options.listen);
    }
    free(default_state);
    return status;
}
