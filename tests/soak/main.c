// Pesters a server on 127.0.0.1, and nowhere else, for a set time.
#include "common/base/options.h"
#include "common/files/process.h"
#include "tests/soak/pests.h"

enum {
    BEATS_PER_SECOND = 10,
    PESTS_PER_HABIT = 4,
    RESTING_BEATS_MAX = 3 * BEATS_PER_SECOND,
    // Longer than any of the server's deadlines.
    CONNECTION_BEATS_MAX = 60 * BEATS_PER_SECOND,
};

typedef struct {
    uv_timer_t timer;
    int32_t port;
    int32_t rooms;
    int32_t seconds;
    ARRAY(Pest) pests;
} Plague;

static const Option OPTIONS[] = {
    {{KEY_NUMBER(Plague, "port", port, 1, UINT16_MAX)}, "N", "the server's"},
    {{KEY_NUMBER(Plague, "rooms", rooms, 1, INT32_MAX)}, "N", "it has soak-1 to soak-N"},
    {{KEY_NUMBER(Plague, "seconds", seconds, 1, 24 * 3600)}, "N", "how long"},
};

static const Usage USAGE = {
    .program = "pests",
    .summary = "Misbehaves towards a server on 127.0.0.1. Fails if some pest never connected.",
    .example = "pests --port 7420 --rooms 10 --seconds 60",
    USAGE_OPTIONS(OPTIONS),
};

static void on_received(Link *link, Bytes bytes) {
    (void)link;
    (void)bytes;
}

static void on_closed(Link *link) {
    Pest *pest = CONTAINER_OF(link, Pest, link);
    pest->resting_beats = 1 + random_below(&pest->random, RESTING_BEATS_MAX);
}

static void on_ready(Link *link) {
    Pest *pest = CONTAINER_OF(link, Pest, link);
    pest->beats = 0;
    pest->connections++;
}

static void on_connected(uv_connect_t *request, int status) {
    Pest *pest = CONTAINER_OF(request, Pest, request);
    if (status < 0) {
        link_abort(&pest->link, status);
        return;
    }
    link_start(&pest->link);
    if (pest->habit->tls) {
        link_secure(&pest->link, tls_connect("localhost"), (Bytes){0});
    } else {
        on_ready(&pest->link);
    }
}

static void visit(const Plague *plague, Pest *pest) {
    static const LinkEvents EVENTS = {on_received, on_closed, on_ready};
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", plague->port, &address);
    pest->beats = -1;
    snprintf(pest->room, sizeof pest->room, "soak-%d",
             1 + random_below(&pest->random, plague->rooms));
    link_init(&pest->link, plague->timer.loop, &EVENTS);
    int status =
        uv_tcp_connect(&pest->request, &pest->link.tcp, (struct sockaddr *)&address, on_connected);
    if (status < 0) {
        link_abort(&pest->link, status);
    }
}

static void act(Pest *pest) {
    Buffer out = {0};
    pest->habit->act(pest, &out);
    link_send(&pest->link, buffer_bytes(&out));
    ARRAY_FREE(&out);
    if (++pest->beats > CONNECTION_BEATS_MAX) {
        link_abort(&pest->link, 0);
    }
}

static void on_beat(uv_timer_t *timer) {
    Plague *plague = CONTAINER_OF(timer, Plague, timer);
    ARRAY_EACH (pest, &plague->pests) {
        if (pest->resting_beats == 0 && pest->beats >= 0) {
            act(pest);
        } else if (pest->resting_beats > 0 && --pest->resting_beats == 0) {
            visit(plague, pest);
        }
    }
}

static void on_time_up(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

static void pester(Plague *plague) {
    uv_loop_t *loop = uv_default_loop();
    uv_timer_t end;
    uv_timer_init(loop, &end);
    uv_timer_start(&end, on_time_up, (uint64_t)plague->seconds * MS_PER_SECOND, 0);
    uv_timer_init(loop, &plague->timer);
    uv_timer_start(&plague->timer, on_beat, 0, MS_PER_SECOND / BEATS_PER_SECOND);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_close((uv_handle_t *)&end, NULL);
    uv_close((uv_handle_t *)&plague->timer, NULL);
    ARRAY_EACH (pest, &plague->pests) {
        if (pest->resting_beats == 0) {
            link_abort(&pest->link, 0);
        }
    }
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

static ExitStatus report(const Plague *plague) {
    ExitStatus status = EXIT_DONE;
    for (size_t habit = 0; habit < HABIT_COUNT; habit++) {
        int32_t connections = 0;
        ARRAY_EACH (pest, &plague->pests) {
            connections += pest->habit == &HABITS[habit] ? pest->connections : 0;
        }
        printf("%7d  %s%s\n", connections, HABITS[habit].name, HABITS[habit].tls ? ", in TLS" : "");
        status = connections > 0 ? status : EXIT_BAD_INPUT;
    }
    return status;
}

int main(int count, char **words) {
    process_prepare();
    Plague plague = {.port = DEFAULT_PORT, .rooms = 1, .seconds = 1};
    ExitStatus status;
    if (!options_read(&USAGE, (Arguments){words + 1, (size_t)count - 1}, &plague, NULL, &status)) {
        return (int)status;
    }
    for (size_t i = 0; i < HABIT_COUNT * PESTS_PER_HABIT; i++) {
        Pest pest = {.habit = &HABITS[i % HABIT_COUNT], .random = {i}};
        on_closed(&pest.link);
        ARRAY_PUSH(&plague.pests, pest);
    }
    pester(&plague);
    status = report(&plague);
    ARRAY_FREE(&plague.pests);
    return (int)status;
}
