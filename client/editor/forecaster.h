// The wave editor's forecast: a thread for each bot plays match after match until its time is up.
#pragma once

#include <pthread.h>

#include "common/forecast/forecast.h"

enum {
    FORECASTER_BOTS = 2, // The novice, then the expert.
    FORECASTER_MATCHES_MAX = 20,
    // No match is begun that would, at the pace so far, end after this much of the thread's time.
    FORECASTER_CPU_MS = 1500,
};

typedef struct {
    int32_t matches, victories;
    ARRAY(WaveTotals) waves; // Wave N is at N - 1.
    bool finished;
} BotForecast;

typedef struct {
    pthread_t thread;
    Content *content; // NULL while there is no thread.
    Strategy strategy;
    ForecastWatch watch;
    pthread_mutex_t lock;
    BotForecast gathered; // Under the lock.
} ForecastThread;

// All zeros is an idle one. It must not move.
typedef struct {
    ForecastThread threads[FORECASTER_BOTS];
    BotForecast
        forecasts[FORECASTER_BOTS]; // The last ones stay until their successors have a match.
} Forecaster;

// Cancels the last forecast, which takes no longer than a tick. It retains the content.
void forecaster_start(Forecaster *forecaster, Content *content);
// Brings the forecasts up to date, and says whether more is to come. Never waits for a match.
bool forecaster_poll(Forecaster *forecaster);
void forecaster_deinit(Forecaster *forecaster);

// One bot alone, on the content's usual difficulty.
MatchTerms trial_terms(const Content *content, Strategy strategy, int32_t seed);
