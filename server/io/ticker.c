// A one-shot timer, aimed afresh at each turn: a repeating one drifts.
#include "server/io/ticker.h"

#include "server/io/clock.h"

enum {
    // When behind, turns follow one another for this long before the sockets get theirs.
    CATCH_UP_MS_MAX = 4,
};

const uint32_t HISTOGRAM_BOUNDS_US[HISTOGRAM_BUCKETS] = {
    100, 500, 1000, 2000, 3000, 5000, 7500, 10000, 20000, 50000, 100000, 1000000};

static void observe(Histogram *histogram, uint64_t ns) {
    uint64_t us = ns / NS_PER_US;
    histogram->count++;
    histogram->sum_us += us;
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        if (us <= HISTOGRAM_BOUNDS_US[i]) {
            histogram->buckets[i]++;
            return;
        }
    }
}

static void on_timer(uv_timer_t *timer) {
    Ticker *ticker = CONTAINER_OF(timer, Ticker, timer);
    ticker->aimed_ms = 0;
    uint64_t now_ns = uv_hrtime();
    uint64_t stop_ns = now_ns + (uint64_t)CATCH_UP_MS_MAX * NS_PER_MS;
    for (uint64_t due_ns;
         (due_ns = lobby_due_ms(ticker->lobby) * NS_PER_MS) <= now_ns && now_ns < stop_ns;) {
        uint64_t start_ns = now_ns;
        link_pool_gather(ticker->links);
        lobby_advance(ticker->lobby, now_ns / NS_PER_MS);
        link_pool_send(ticker->links);
        now_ns = uv_hrtime();
        observe(&ticker->work, now_ns - start_ns);
        observe(&ticker->lateness, now_ns - due_ns);
    }
}

// Anything that the loop has just done may have changed what is due.
static void aim(uv_prepare_t *handle) {
    Ticker *ticker = CONTAINER_OF(handle, Ticker, before_waiting);
    uint64_t due_ms = lobby_due_ms(ticker->lobby);
    if (due_ms != ticker->aimed_ms) {
        ticker->aimed_ms = due_ms;
        uv_update_time(handle->loop);
        uint64_t now_ms = uv_now(handle->loop);
        // Armed here and not in its own callback, a timeout of 0 cannot starve the sockets.
        uv_timer_start(&ticker->timer, on_timer, due_ms > now_ms ? due_ms - now_ms : 0, 0);
    }
}

void ticker_start(Ticker *ticker, uv_loop_t *loop, Lobby *lobby, LinkPool *links) {
    *ticker = (Ticker){.lobby = lobby, .links = links};
    uv_timer_init(loop, &ticker->timer);
    uv_prepare_init(loop, &ticker->before_waiting);
    uv_prepare_start(&ticker->before_waiting, aim);
}

void ticker_stop(Ticker *ticker) {
    uv_close((uv_handle_t *)&ticker->timer, NULL);
    uv_close((uv_handle_t *)&ticker->before_waiting, NULL);
}
