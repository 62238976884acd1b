// Putting a server together, and taking it apart.
#include "server/io/server.h"

#include <time.h>

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/files/process.h"
#include "common/net/secrets.h"
#include "server/core/recovery.h"
#include "server/io/clock.h"

enum {
    // For the loop, the chores and whatever else a process has open.
    OTHER_DESCRIPTORS = 64
};

static void write_log(Services *services, const LogEvent *event) {
    log_write(&CONTAINER_OF(services, Server, services)->log, event);
}

static uint64_t draw(Services *services) {
    (void)services;
    uint64_t bits;
    memcpy(&bits, token_draw().bytes, sizeof bits);
    return bits;
}

static uint64_t seconds_since_1970(Services *services) {
    (void)services;
    return (uint64_t)time(NULL);
}

// Out of descriptors, libuv drops new clients without a word and journals cannot be opened. So the
// limits are kept to what there is, shared as four connections to a room.
static LobbySettings fit_descriptors(LobbySettings settings) {
    int32_t spare = max32(10, process_raise_file_limit() - OTHER_DESCRIPTORS - SPARE_SOCKETS);
    if ((int64_t)settings.connections_max + settings.rooms_max > spare) {
        settings.rooms_max = min32(settings.rooms_max, spare / (SEATS_MAX + 1));
        settings.connections_max = min32(settings.connections_max, spare - settings.rooms_max);
    }
    return settings;
}

void server_adopt(Server *server, const ServerOptions *options, const Pack *pack) {
    server->log.settings = options->log;
    Lobby *lobby = &server->lobby;
    lobby->settings = fit_descriptors(options->lobby);
    if (lobby->settings.connections_max < options->lobby.connections_max ||
        lobby->settings.rooms_max < options->lobby.rooms_max) {
        char *limits = text_format("the limit on open files allows %d connections and %d rooms",
                                   lobby->settings.connections_max, lobby->settings.rooms_max);
        lobby_log(lobby, (LogEvent){LOG_INFO, "limits_lowered", .detail = limits});
        free(limits);
    }
    lobby_clear_maps(lobby);
    ARRAY_EACH (map, pack) {
        lobby_add_map(lobby, map->id, map->content);
    }
}

Server *server_create(const ServerOptions *options, Errors *errors) {
    Pack pack = {0};
    State state;
    if (!pack_load(&pack, options->pack, errors) ||
        !state_open(&state, options->state_folder, errors)) {
        pack_deinit(&pack);
        return NULL;
    }
    Server *server = NEW(Server);
    uv_loop_init(&server->loop);
    server->state = state;
    server->services = (Services){&server->disk.store, write_log, draw, seconds_since_1970};
    disk_init(&server->disk, &server->loop, &server->state, &server->lobby);
    lobby_init(&server->lobby, &server->services, &options->lobby, clock_now_ms());
    server_adopt(server, options, &pack);
    pack_deinit(&pack);
    ticker_start(&server->ticker, &server->loop, &server->lobby, &server->listener.pool);
    if (!listener_start(&server->listener, &server->loop, &server->lobby, &options->listen,
                        &options->tls, options->state_folder, errors) ||
        !recovery_restore_all(&server->lobby, errors)) {
        server_stop(server);
        server_run(server);
        return NULL;
    }
    return server;
}

void server_stop(Server *server) {
    if (!server->stopped) {
        server->stopped = true;
        listener_stop(&server->listener);
        ticker_stop(&server->ticker);
        lobby_stop(&server->lobby, clock_now_ms());
    }
}

void server_run(Server *server) {
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    state_close(&server->state);
    free(server);
}
