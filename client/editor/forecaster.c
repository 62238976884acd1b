// Runs forecasts in the background, and adds them up.
#include "client/editor/forecaster.h"

#include <sys/resource.h>
#include <time.h>

static const Strategy STRATEGIES[FORECASTER_BOTS] = {STRATEGY_NOVICE, STRATEGY_EXPERT};

enum {
    NICENESS = 5 // Frames come first.
};

MatchTerms trial_terms(const Content *content, Strategy strategy, int32_t seed) {
    return (MatchTerms){seed, 1, content->default_difficulty, strategy, false};
}

static int64_t thread_cpu_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (int64_t)time.tv_sec * MS_PER_SECOND + time.tv_nsec / 1000000;
}

static void add_match(BotForecast *forecast, const Forecast *match) {
    forecast->matches++;
    forecast->victories += match->victories;
    for (size_t i = 0; i < match->waves.count; i++) {
        if (i == forecast->waves.count) {
            ARRAY_PUSH(&forecast->waves, (WaveTotals){0});
        }
        WaveTotals *sum = &forecast->waves.items[i];
        const WaveTotals *wave = &match->waves.items[i];
        sum->reached += wave->reached;
        sum->defeats += wave->defeats;
        sum->lives_lost += wave->lives_lost;
        sum->gold_earned += wave->gold_earned;
        sum->depth_percent += wave->depth_percent;
    }
}

static void *play_matches(void *argument) {
    ForecastThread *worker = argument;
    setpriority(PRIO_PROCESS, 0, NICENESS); // On Linux this is the thread's own.
    bool finished = false;
    for (int32_t seed = 1; !finished; seed++) {
        Forecast match;
        ForecastRequest request = {trial_terms(worker->content, worker->strategy, seed), 1, 1};
        if (!forecast_run(&match, worker->content, request, &worker->watch)) {
            break;
        }
        finished = seed == FORECASTER_MATCHES_MAX ||
                   thread_cpu_ms() * (seed + 1) / seed > FORECASTER_CPU_MS;
        pthread_mutex_lock(&worker->lock);
        add_match(&worker->gathered, &match);
        worker->gathered.finished = finished;
        pthread_mutex_unlock(&worker->lock);
        forecast_deinit(&match);
    }
    return NULL;
}

static void stop(ForecastThread *worker) {
    if (worker->content) {
        worker->watch.cancelled = true;
        pthread_join(worker->thread, NULL);
        content_release(worker->content);
        ARRAY_FREE(&worker->gathered.waves);
        worker->content = NULL;
    }
}

void forecaster_start(Forecaster *forecaster, Content *content) {
    for (size_t i = 0; i < FORECASTER_BOTS; i++) {
        ForecastThread *worker = &forecaster->threads[i];
        stop(worker);
        *worker = (ForecastThread){.content = content_retain(content),
                                   .strategy = STRATEGIES[i],
                                   .lock = PTHREAD_MUTEX_INITIALIZER};
        forecaster->forecasts[i].finished = false;
        if (pthread_create(&worker->thread, NULL, play_matches, worker) != 0) {
            abort(); // As when memory runs out.
        }
    }
}

bool forecaster_poll(Forecaster *forecaster) {
    bool busy = false;
    for (size_t i = 0; i < FORECASTER_BOTS && forecaster->threads[i].content; i++) {
        ForecastThread *worker = &forecaster->threads[i];
        BotForecast *forecast = &forecaster->forecasts[i];
        pthread_mutex_lock(&worker->lock);
        const BotForecast *gathered = &worker->gathered;
        if (!forecast->finished && gathered->matches > 0) {
            ARRAY_FREE(&forecast->waves);
            *forecast =
                (BotForecast){gathered->matches, gathered->victories, {0}, gathered->finished};
            ARRAY_EACH (wave, &gathered->waves) {
                ARRAY_PUSH(&forecast->waves, *wave);
            }
        }
        pthread_mutex_unlock(&worker->lock);
        busy |= !forecast->finished;
    }
    return busy;
}

void forecaster_deinit(Forecaster *forecaster) {
    for (size_t i = 0; i < FORECASTER_BOTS; i++) {
        stop(&forecaster->threads[i]);
        ARRAY_FREE(&forecaster->forecasts[i].waves);
        forecaster->forecasts[i] = (BotForecast){0};
    }
}
