// The loading threads. They take tasks in turn, and wake the main loop after each.
#pragma once

#include <SDL.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "common/base/array.h"

enum {
    WORKERS_MIN = 2, // So that one long task never holds up the rest.
    WORKERS_MAX = 8,
};

// Embedded in whatever is being loaded, which belongs to a worker from workers_add until `done`.
typedef struct Task Task;
struct Task {
    void (*run)(Task *task);
    atomic_bool done;
};

typedef struct {
    SDL_Thread *threads[WORKERS_MAX]; // SDL frees its own data only for threads that it made.
    size_t count;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    ARRAY(Task *) waiting;
    bool stopping;
} Workers;

// One for each core. They must not move until they are stopped.
void workers_start(Workers *workers);
// Waits only for the tasks that have begun. All are then their owners' again.
void workers_stop(Workers *workers);
void workers_add(Workers *workers, Task *task);
