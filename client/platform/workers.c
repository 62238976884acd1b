// A queue of tasks and the threads that work through it.
#include "client/platform/workers.h"

#include "common/base/number.h"

// NULL once it is time to stop.
static Task *take(Workers *workers) {
    Task *task = NULL;
    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping && workers->waiting.count == 0) {
        pthread_cond_wait(&workers->changed, &workers->lock);
    }
    if (!workers->stopping) {
        task = workers->waiting.items[0];
        ARRAY_REMOVE(&workers->waiting, 0, 1);
    }
    pthread_mutex_unlock(&workers->lock);
    return task;
}

static int work(void *workers) {
    for (Task *task; (task = take(workers));) {
        task->run(task);
        task->done = true;
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    }
    return 0;
}

void workers_start(Workers *workers) {
    *workers = (Workers){.count = (size_t)clamp32(SDL_GetCPUCount(), WORKERS_MIN, WORKERS_MAX),
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < workers->count; i++) {
        workers->threads[i] = SDL_CreateThread(work, "loading", workers);
        if (!workers->threads[i]) {
            abort(); // As when memory runs out.
        }
    }
}

void workers_stop(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->count; i++) {
        SDL_WaitThread(workers->threads[i], NULL);
    }
    ARRAY_FREE(&workers->waiting);
}

void workers_add(Workers *workers, Task *task) {
    pthread_mutex_lock(&workers->lock);
    ARRAY_PUSH(&workers->waiting, task);
    pthread_cond_signal(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
}
