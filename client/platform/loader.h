// The loading thread. It runs jobs in turn, and wakes the main loop after each.
#pragma once

#include <SDL.h>
#include <pthread.h>
#include <stdatomic.h>

#include "client/scenes/stage.h"

typedef struct Loader Loader;

// Embedded in whatever is being loaded, which belongs to the thread from loader_add until `done`.
typedef struct Job Job;
struct Job {
    void (*run)(Job *job, Loader *loader);
    atomic_bool cancelled;
    atomic_bool done;
    Errors errors;
};

struct Loader {
    SDL_Thread *thread; // SDL frees its own data only for threads that it made.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    ARRAY(Job *) queue; // The first is running.
    bool stopping;
    int32_t items_begun, items_ordered;
    LoadingTopic topic;
};

// The loader must not move until it is stopped.
void loader_start(Loader *loader);
// Waits only for the item in hand. The jobs are then their owners' again.
void loader_stop(Loader *loader);

// `items` is how often the job will call loader_begin_item.
void loader_add(Loader *loader, Job *job, int32_t items);
// Fills in the counts and the topic, and says whether every job is done.
bool loader_progress(Loader *loader, Loading *loading);

// For jobs: says whether to carry on.
bool loader_begin_item(Loader *loader, Job *job, LoadingTopic topic);
