// The tick that a live match is shown at: one write interval plus the measured jitter behind the
// server. It never goes back, and never passes the last tick that the server has told of.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Times are in seconds, from any start.
typedef struct {
    double tick; // The one to show.

    double interval_s;
    double jitter_s; // The worst lateness of recent news.
    int32_t known_tick;
    int32_t speed;
    double server_tick; // Where the promptest news put the server at `heard_s`.
    double heard_s;
    double advanced_s;
} PlayClock;

typedef struct {
    int32_t tick;
    int32_t speed; // Ticks for each thirtieth of a second; 0 while the match stands.
} ClockNews;

// For a full snapshot, which leaves nothing earlier to show.
void play_clock_start(PlayClock *clock, ClockNews news, double interval_s, double now_s);
void play_clock_hear(PlayClock *clock, ClockNews news, double now_s);

// `shown_speed` is the match's speed at the tick being shown. While nothing is `moving`, no skip
// can be seen, so the clock goes straight to where it should be.
void play_clock_advance(PlayClock *clock, int32_t shown_speed, bool moving, double now_s);

// The server's own tick, for countdowns. It runs on between waves, when the server is silent.
double play_clock_server_tick(const PlayClock *clock, double now_s);
