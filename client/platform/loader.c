// A queue of jobs and the thread that works through it.
#include "client/platform/loader.h"

#include <SDL.h>

#include "common/base/number.h"

static int work(void *argument) {
    Loader *loader = argument;
    pthread_mutex_lock(&loader->lock);
    while (!loader->stopping) {
        if (loader->queue.count == 0) {
            pthread_cond_wait(&loader->changed, &loader->lock);
            continue;
        }
        Job *job = loader->queue.items[0];
        pthread_mutex_unlock(&loader->lock);
        job->run(job, loader);
        pthread_mutex_lock(&loader->lock);
        ARRAY_REMOVE(&loader->queue, 0, 1);
        job->done = true;
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    }
    pthread_mutex_unlock(&loader->lock);
    return 0;
}

void loader_start(Loader *loader) {
    *loader = (Loader){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    loader->thread = SDL_CreateThread(work, "loader", loader);
    if (!loader->thread) {
        abort(); // As when memory runs out.
    }
}

void loader_stop(Loader *loader) {
    pthread_mutex_lock(&loader->lock);
    loader->stopping = true;
    pthread_cond_signal(&loader->changed);
    pthread_mutex_unlock(&loader->lock);
    SDL_WaitThread(loader->thread, NULL);
    ARRAY_FREE(&loader->queue);
}

void loader_add(Loader *loader, Job *job, int32_t items) {
    pthread_mutex_lock(&loader->lock);
    ARRAY_PUSH(&loader->queue, job);
    loader->items_ordered += items;
    pthread_cond_signal(&loader->changed);
    pthread_mutex_unlock(&loader->lock);
}

bool loader_progress(Loader *loader, Loading *loading) {
    pthread_mutex_lock(&loader->lock);
    bool idle = loader->queue.count == 0;
    loading->total = loader->items_ordered;
    loading->done = idle ? loading->total : max32(0, loader->items_begun - 1);
    loading->topic = loader->topic;
    pthread_mutex_unlock(&loader->lock);
    return idle;
}

bool loader_begin_item(Loader *loader, Job *job, LoadingTopic topic) {
    pthread_mutex_lock(&loader->lock);
    loader->items_begun++;
    loader->topic = topic;
    bool wanted = !loader->stopping && !job->cancelled;
    pthread_mutex_unlock(&loader->lock);
    return wanted;
}
