// The embedded server, and its thread.
#include "server/host.h"

#include "server/io/server.h"

struct Host {
    Server *server;
    Address address;
    uv_async_t stop;
    uv_thread_t thread;
};

static void on_stop(uv_async_t *stop) {
    server_stop(CONTAINER_OF(stop, Host, stop)->server);
    uv_close((uv_handle_t *)stop, NULL);
}

static void run(void *host) {
    server_run(((Host *)host)->server);
}

Host *host_start(const char *state_folder, PackPaths pack, Errors *errors) {
    ServerOptions options = {
        .listen = {"127.0.0.1", 0},
        .state_folder = state_folder,
        .pack = pack,
        .lobby = LOBBY_DEFAULTS,
        .log.level = LOG_ERROR,
    };
    // With one viewer, sends cost nothing worth saving.
    options.lobby.snapshot_rate = TICKS_PER_SECOND;
    Server *server = server_create(&options, errors);
    if (!server) {
        return NULL;
    }
    Host *host = NEW(Host);
    *host = (Host){.server = server, .address = server->listener.address};
    uv_async_init(&server->loop, &host->stop, on_stop);
    if (uv_thread_create(&host->thread, run, host) < 0) {
        abort();
    }
    return host;
}

Address host_address(const Host *host) {
    return host->address;
}

void host_stop(Host *host) {
    if (host) {
        uv_async_send(&host->stop);
        uv_thread_join(&host->thread);
        free(host);
    }
}
