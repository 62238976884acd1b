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

static void add_match(ForecastSoFar *outlook, const Forecast *match) {
    outlook->matches++;
    outlook->victories += match->victories;
    for (size_t i = 0; i < match->waves.count; i++) {
        if (i == outlook->waves.count) {
            ARRAY_PUSH(&outlook->waves, (WaveTotals){0});
        }
        WaveTotals *sum = &outlook->waves.items[i];
        const WaveTotals *wave = &match->waves.items[i];
        sum->reached += wave->reached;
        sum->defeats += wave->defeats;
        sum->lives_lost += wave->lives_lost;
        sum->gold_earned += wave->gold_earned;
        sum->depth_percent += wave->depth_percent;
    }
}

static void *foresee(void *argument) {
    Seer *seer = argument;
    setpriority(PRIO_PROCESS, 0, NICENESS); // On Linux this is the thread's own.
    bool finished = false;
    for (int32_t seed = 1; !finished; seed++) {
        Forecast match;
        ForecastRequest request = {trial_terms(seer->content, seer->strategy, seed), 1, 1};
        if (!forecast_run(&match, seer->content, request, &seer->watch)) {
            break;
        }
        finished = seed == FORECASTER_MATCHES_MAX ||
                   thread_cpu_ms() * (seed + 1) / seed > FORECASTER_CPU_MS;
        pthread_mutex_lock(&seer->lock);
        add_match(&seer->gathered, &match);
        seer->gathered.finished = finished;
        pthread_mutex_unlock(&seer->lock);
        forecast_deinit(&match);
    }
    return NULL;
}

static void stop(Seer *seer) {
    if (seer->content) {
        seer->watch.cancelled = true;
        pthread_join(seer->thread, NULL);
        content_release(seer->content);
        ARRAY_FREE(&seer->gathered.waves);
        seer->content = NULL;
    }
}

void forecaster_start(Forecaster *forecaster, Content *content) {
    for (size_t i = 0; i < FORECASTER_BOTS; i++) {
        Seer *seer = &forecaster->seers[i];
        stop(seer);
        *seer = (Seer){.content = content_retain(content),
                       .strategy = STRATEGIES[i],
                       .lock = PTHREAD_MUTEX_INITIALIZER};
        forecaster->outlooks[i].finished = false;
        if (pthread_create(&seer->thread, NULL, foresee, seer) != 0) {
            abort(); // As when memory runs out.
        }
    }
}

bool forecaster_poll(Forecaster *forecaster) {
    bool busy = false;
    for (size_t i = 0; i < FORECASTER_BOTS && forecaster->seers[i].content; i++) {
        Seer *seer = &forecaster->seers[i];
        ForecastSoFar *outlook = &forecaster->outlooks[i];
        pthread_mutex_lock(&seer->lock);
        const ForecastSoFar *gathered = &seer->gathered;
        if (!outlook->finished && gathered->matches > 0) {
            ARRAY_FREE(&outlook->waves);
            *outlook =
                (ForecastSoFar){gathered->matches, gathered->victories, {0}, gathered->finished};
            ARRAY_EACH (wave, &gathered->waves) {
                ARRAY_PUSH(&outlook->waves, *wave);
            }
        }
        pthread_mutex_unlock(&seer->lock);
        busy |= !outlook->finished;
    }
    return busy;
}

void forecaster_deinit(Forecaster *forecaster) {
    for (size_t i = 0; i < FORECASTER_BOTS; i++) {
        stop(&forecaster->seers[i]);
        ARRAY_FREE(&forecaster->outlooks[i].waves);
        forecaster->outlooks[i] = (ForecastSoFar){0};
    }
}
