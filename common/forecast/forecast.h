// How some content will play: the totals of many matches between bots. They do not depend on the
// number of threads.
#pragma once

#include "common/forecast/bot_match.h"

typedef enum {
    OUTCOME_VICTORY,
    OUTCOME_DEFEAT,
    OUTCOME_UNFINISHED, // Stopped at BOT_MATCH_TICKS_MAX.
} Outcome;

extern const char *const OUTCOME_NAMES[]; // "victory" and so on, then NULL.

typedef struct {
    int32_t seed;
    Outcome outcome;
    int32_t wave;
    int32_t ticks;
    int32_t lives;
    Hash hash;
    int32_t *spawned; // For each enemy kind.
} MatchResult;

// Sums over the matches that reached the wave.
typedef struct {
    int32_t reached;
    int32_t defeats;
    int64_t lives_lost;
    int64_t gold_earned;   // By the whole team.
    int64_t gold_unspent;  // Likewise, as the wave started.
    int64_t depth_percent; // How much of its road the enemy that came nearest had walked.
} WaveTotals;

// Sums over all matches. An ally counts towards its kind and each kind that it was before.
typedef struct {
    int64_t bought;
    int64_t gold; // With all its upgrades.
    int64_t damage;
    int64_t kills;
    int32_t victories; // The matches won with at least one.
} AllyTotals;

typedef struct {
    const Content *content;
    MatchTerms terms;
    int32_t starting_lives;
    int32_t victories;
    int32_t match_count;
    MatchResult *matches;    // In the order of their seeds.
    ARRAY(WaveTotals) waves; // Wave N is at N - 1, up to the last that any match reached.
    AllyTotals *allies;      // For each ally kind.
    AllyTotals all_allies;
} Forecast;

// How another thread follows a forecast, or stops it. All zeros is a fresh one.
typedef struct ForecastWatch {
    _Atomic int32_t finished; // Matches.
    _Atomic bool cancelled;
    // If not NULL, called now and then on the thread that called forecast_run.
    void (*on_progress)(struct ForecastWatch *watch);
} ForecastWatch;

typedef struct {
    MatchTerms terms; // Of the first match. Each further one takes the next seed, wrapping to 0.
    int32_t matches;  // At least 1.
    int32_t threads;  // 0 for one on each core.
} ForecastRequest;

// Blocks until all the matches are played; any thread may call it. `content` must outlive the
// forecast, and `watch` may be NULL. Fails only if cancelled, leaving an empty forecast.
bool forecast_run(Forecast *forecast, const Content *content, ForecastRequest request,
                  ForecastWatch *watch);
// Takes an empty one, all zeros, too.
void forecast_deinit(Forecast *forecast);

// The wave in which the middle match ended.
int32_t forecast_median_wave(const Forecast *forecast);
// Whether difficulty jumps at that wave, counted from 1: it costs a twentieth of the starting lives
// or ends a tenth of the matches that reach it, and that is over twice what any of the three waves
// before it did. A wave that under a tenth of the matches reach is never one.
bool forecast_jumps_at(const Forecast *forecast, int32_t wave);
// A kind's share of all the damage, from 0 to 1.
double forecast_damage_share(const Forecast *forecast, int32_t kind);
// Its share of the damage over its share of the gold, so 1 is average; 0 if none was spent on it.
double forecast_value(const Forecast *forecast, int32_t kind);

// A wave's total, for one match.
static inline double wave_mean(const WaveTotals *wave, int64_t total) {
    return (double)total / wave->reached;
}
