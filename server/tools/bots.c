// `breakwater-server bots`: plays on a server, to try it out or to load it.
#include <signal.h>

#include "common/base/text.h"
#include "common/files/process.h"
#include "common/view/facts.h"
#include "server/tools/bots_report.h"
#include "server/tools/subcommands.h"

typedef struct {
    const char *connect;
    SwarmOptions swarm;
    bool json;
} BotsOptions;

static const Option OPTIONS[] = {
    {{OPTION_STRING(BotsOptions, "connect", connect)}, "HOST:PORT", "the server"},
    {{OPTION_STRING(BotsOptions, "room", swarm.room)},
     "NAME",
     "a room to open or join; several are NAME-1, NAME-2..."},
    {{KEY_NUMBER(BotsOptions, "rooms", swarm.rooms, 1, SWARM_CLIENTS_MAX)}, "N", "how many (1)"},
    {{KEY_NUMBER(BotsOptions, "clients", swarm.clients, 1, SWARM_CLIENTS_MAX)},
     "N",
     "bots in each room (1)"},
    {{KEY_FLAG(BotsOptions, "spectate", swarm.spectate)},
     NULL,
     "only watch; without --room, one more bot plays"},
    {{KEY_CHOICE(BotsOptions, "strategy", swarm.strategy, STRATEGY_NAMES)},
     "NAME",
     "idle, novice or expert (expert)"},
    {{KEY_NUMBER(BotsOptions, "speed", swarm.speed, 1, SPEED_MAX)},
     "N",
     "play this fast, or as fast as the server allows"},
    {{KEY_NUMBER(BotsOptions, "seconds", swarm.seconds, 1, INT32_MAX)},
     "N",
     "leave then, if the matches have not ended"},
    {{KEY_FLAG(BotsOptions, "tls", swarm.session.tls)}, NULL, "use TLS on loopback too"},
    JSON_OPTION(BotsOptions),
};

static const Usage USAGE = {
    .program = "breakwater-server bots",
    .summary =
        "Has bots play on a server until their matches end. The server's password, if it has\n"
        "one, is taken from BREAKWATER_PASSWORD.",
    .example = "breakwater-server bots --connect localhost --room harbour --clients 3",
    USAGE_OPTIONS(OPTIONS),
};

// Prints each wave that has ended since wave `told`, and returns the last.
static int32_t narrate(const Viewer *viewer, int32_t told) {
    const View *view = &viewer->view;
    int32_t ended = view->match.wave - (view->match.phase == PHASE_BATTLE);
    for (; told < ended && ROWS_HAS(&view->waves, told); told++) {
        const WaveRecord *wave = &view->waves.items[told];
        printf("wave %2d: %5d gold earned, %d leaked, %d lives left\n", told + 1, wave->gold,
               wave->leaks, view->match.lives);
        fflush(stdout);
    }
    return told;
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    swarm_leave(CONTAINER_OF(handle->loop, Swarm, loop));
}

static ExitStatus play(const BotsOptions *options) {
    process_raise_file_limit();
    Swarm swarm;
    swarm_start(&swarm, &options->swarm);
    static const int SIGNALS[] = {SIGINT, SIGTERM};
    uv_signal_t handles[COUNT_OF(SIGNALS)];
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_init(&swarm.loop, &handles[i]);
        uv_signal_start_oneshot(&handles[i], on_signal, SIGNALS[i]);
    }
    for (int32_t told = 0; swarm_step(&swarm);) {
        if (!options->json && options->swarm.rooms == 1) {
            told = narrate(&swarm.rooms->bots->session.viewer, told);
        }
    }
    ExitStatus status = bots_report(&swarm, options->json);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_close((uv_handle_t *)&handles[i], NULL);
    }
    swarm_deinit(&swarm);
    return status;
}

ExitStatus bots_subcommand(Arguments arguments) {
    BotsOptions options = {.swarm = {.rooms = 1, .clients = 1, .strategy = STRATEGY_EXPERT}};
    SwarmOptions *swarm = &options.swarm;
    ExitStatus status;
    if (!options_read(&USAGE, arguments, &options, NULL, &status)) {
        return status;
    }
    if (!options.connect || !address_parse(options.connect, &swarm->session.address)) {
        return usage_fail(&USAGE, "--connect takes the server's HOST:PORT");
    }
    if (swarm->room && !name_from_text(&(Name){0}, swarm->room)) {
        return usage_fail(&USAGE, "--room: %s", CLOSE_TEXTS[CLOSE_BAD_ROOM_NAME].reason);
    }
    if (!swarm->spectate && swarm->clients > SEATS_MAX) {
        return usage_fail(&USAGE, "a room has %d seats; more --clients need --spectate", SEATS_MAX);
    }
    if ((int64_t)swarm->rooms * swarm->clients > SWARM_CLIENTS_MAX) {
        return usage_fail(&USAGE, "at most %d bots in all", SWARM_CLIENTS_MAX);
    }
    swarm->session.password = getenv("BREAKWATER_PASSWORD");
    return play(&options);
}
