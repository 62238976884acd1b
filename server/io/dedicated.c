// Starting, keeping and stopping a dedicated server.
#include "server/io/dedicated.h"

#include <signal.h>

#include "server/core/game.h"
#include "server/io/admin/moderation.h"
#include "server/io/ban_file.h"
#include "server/io/clock.h"
#include "server/io/metrics.h"

enum {
    UPKEEP_INTERVAL_MS = 1000
};

static const int STOP_SIGNALS[STOP_SIGNAL_COUNT] = {SIGTERM, SIGINT, SIGHUP};

static void mask_signals(int how) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < STOP_SIGNAL_COUNT; i++) {
        sigaddset(&set, STOP_SIGNALS[i]);
    }
    pthread_sigmask(how, &set, NULL);
}

static void shut_down(Dedicated *dedicated) {
    server_stop(dedicated->server);
    log_report_dropped(&dedicated->server->log);
    admin_socket_stop(&dedicated->admin);
    http_stop(&dedicated->metrics);
    uv_close((uv_handle_t *)&dedicated->upkeep, NULL);
    for (size_t i = 0; i < STOP_SIGNAL_COUNT; i++) {
        uv_close((uv_handle_t *)&dedicated->signals[i], NULL);
        // A second one must not cut short what is still being saved.
        signal(STOP_SIGNALS[i], SIG_IGN);
    }
}

static bool is_drained(const Lobby *lobby) {
    bool drained = lobby->draining;
    for (size_t i = 0; drained && i < lobby->games.count; i++) {
        drained = view_person_count(game_view(lobby->games.items[i])) == 0;
    }
    return drained;
}

static void on_upkeep(uv_timer_t *timer) {
    Dedicated *dedicated = CONTAINER_OF(timer, Dedicated, upkeep);
    if (dedicated->stopping || is_drained(&dedicated->server->lobby)) {
        lobby_log(&dedicated->server->lobby, (LogEvent){LOG_INFO, .name = "server_stopping"});
        shut_down(dedicated);
        return;
    }
    log_report_dropped(&dedicated->server->log);
    quota_tend(&dedicated->quota);
    http_tend(&dedicated->metrics);
}

void dedicated_stop(Dedicated *dedicated) {
    dedicated->stopping = true;
    uv_timer_start(&dedicated->upkeep, on_upkeep, 0, 0);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    dedicated_stop(handle->data);
}

static void watch_signals(Dedicated *dedicated) {
    for (size_t i = 0; i < STOP_SIGNAL_COUNT; i++) {
        uv_signal_init(&dedicated->server->loop, &dedicated->signals[i]);
        dedicated->signals[i].data = dedicated;
        // As nohup arranges it.
        struct sigaction inherited;
        sigaction(STOP_SIGNALS[i], NULL, &inherited);
        if (STOP_SIGNALS[i] != SIGHUP || inherited.sa_handler != SIG_IGN) {
            uv_signal_start(&dedicated->signals[i], on_signal, STOP_SIGNALS[i]);
        }
    }
    mask_signals(SIG_UNBLOCK);
}

static QuotaRule quota_rule(const Config *config) {
    return (QuotaRule){(uint64_t)config->storage_mib << 20, config->prune};
}

bool dedicated_reload(Dedicated *dedicated, Buffer *fixed, Errors *errors) {
    Server *server = dedicated->server;
    Config fresh;
    if (!config_load(&fresh, dedicated->flags, errors)) {
        return false;
    }
    config_keep_fixed(&fresh, &dedicated->config, fixed);
    ServerOptions options = config_server_options(&fresh);
    Pack pack = {0};
    bool loaded = pack_load(&pack, options.pack, errors) &&
                  ban_file_load(&server->state, &server->lobby.bans, errors);
    if (loaded) {
        dedicated->config = fresh;
        dedicated->quota.rule = quota_rule(&fresh);
        server_adopt(server, &options, &pack);
        moderation_enforce_bans(&server->lobby);
    }
    pack_deinit(&pack);
    return loaded;
}

static bool start_parts(Dedicated *dedicated, Errors *errors) {
    Server *server = dedicated->server;
    const Config *config = &dedicated->config;
    uv_loop_t *loop = &server->loop;
    dedicated->started_ms = clock_now_ms();
    uv_timer_init(loop, &dedicated->upkeep);
    uv_timer_start(&dedicated->upkeep, on_upkeep, UPKEEP_INTERVAL_MS, UPKEEP_INTERVAL_MS);
    watch_signals(dedicated);
    quota_start(&dedicated->quota, &server->disk, quota_rule(config));
    Address metrics;
    return admin_socket_start(&dedicated->admin, loop, config->state, verbs_answer, errors) &&
           ban_file_load(&server->state, &server->lobby.bans, errors) &&
           (!address_parse(config->metrics, &metrics) ||
            http_start(&dedicated->metrics, loop, &metrics, metrics_answer, errors));
}

Dedicated *dedicated_create(Arguments flags, Errors *errors) {
    Dedicated *dedicated = NEW(Dedicated);
    dedicated->flags = flags;
    if (config_load(&dedicated->config, flags, errors)) {
        // A signal waits for recovery, which would otherwise count it as a journal's crash.
        mask_signals(SIG_BLOCK);
        ServerOptions options = config_server_options(&dedicated->config);
        dedicated->server = server_create(&options, errors);
    }
    if (!dedicated->server) {
        free(dedicated);
        return NULL;
    }
    if (!start_parts(dedicated, errors)) {
        shut_down(dedicated);
        dedicated_run(dedicated);
        return NULL;
    }
    return dedicated;
}

void dedicated_run(Dedicated *dedicated) {
    server_run(dedicated->server);
    admin_socket_deinit(&dedicated->admin);
    free(dedicated);
}
