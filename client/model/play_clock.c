// Following the server's clock through delay and jitter.
#include "client/model/play_clock.h"

#include <math.h>

#include "common/base/number.h"
#include "common/content/measures.h"

static const double JITTER_S_MAX = 0.4;
static const double JITTER_MEMORY_S = 8;
// Later than this, news is a stall rather than jitter, and playback skips rather than hurries.
static const double STALL_S = 1;
// How long an error takes to be made up, and how much the pace may change for it.
static const double EASING_S = 0.6;
static const double PACE_LEAST = 0.4;
static const double PACE_MOST = 2;
// The share of each lateness that is put down to the server's clock running slow.
static const double DRIFT_SHARE = 0.02;

static double ticks_per_second(int32_t speed) {
    return (double)speed * TICKS_PER_SECOND;
}

void play_clock_start(PlayClock *clock, ClockNews news, double interval_s, double now_s) {
    *clock = (PlayClock){.tick = news.tick,
                         .interval_s = interval_s,
                         .jitter_s = clock->jitter_s,
                         .known_tick = news.tick,
                         .speed = news.speed,
                         .server_tick = news.tick,
                         .heard_s = now_s,
                         .advanced_s = now_s};
}

double play_clock_server_tick(const PlayClock *clock, double now_s) {
    return clock->server_tick + (now_s - clock->heard_s) * ticks_per_second(clock->speed);
}

void play_clock_hear(PlayClock *clock, ClockNews news, double now_s) {
    double late_ticks = fmax(0, play_clock_server_tick(clock, now_s) - news.tick);
    double late_s = late_ticks / ticks_per_second(max32(1, news.speed));
    clock->server_tick = news.tick;
    if (news.speed == clock->speed && news.speed > 0 && late_s < STALL_S) {
        // Silence says nothing about the link, so it makes the clock forget nothing.
        double aged_s = fmin(now_s - clock->heard_s, STALL_S);
        clock->jitter_s *= exp(-aged_s / JITTER_MEMORY_S);
        clock->jitter_s = fmax(clock->jitter_s, fmin(late_s, JITTER_S_MAX));
        clock->server_tick += late_ticks * (1 - DRIFT_SHARE);
    }
    clock->known_tick = news.tick;
    clock->speed = news.speed;
    clock->heard_s = now_s;
}

void play_clock_advance(PlayClock *clock, int32_t shown_speed, bool moving, double now_s) {
    double step_s = now_s - clock->advanced_s;
    double delay_s = clock->interval_s + clock->jitter_s + 0.5 / TICKS_PER_SECOND;
    double target = play_clock_server_tick(clock, now_s - delay_s);
    double rate = ticks_per_second(max32(1, shown_speed));
    double behind_s = (fmin(target, clock->known_tick) - clock->tick) / rate;
    double next = target;
    if (moving && behind_s < STALL_S) {
        double error_s = (target - clock->tick) / rate - step_s;
        double pace = fmin(fmax(1 + error_s / EASING_S, PACE_LEAST), PACE_MOST);
        next = clock->tick + step_s * rate * pace;
    }
    clock->tick = fmax(clock->tick, fmin(next, clock->known_tick));
    clock->advanced_s = now_s;
}
