// Real processes. Each dies with the test that started it, and has XDG folders in its scratch.
#pragma once

#include <jansson.h>
#include <sys/types.h>

#include "tests/support/suite.h"

// A command line. The programs that were built with the tests are found before those on PATH.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    pid_t pid;  // 0 once it has been waited for.
    int status; // Its exit status then, or 128 plus the signal.
    const char *out_path;
    const char *err_path;
} Program;

// `input` is its standard input: a descriptor, or -1 to have it closed.
Program program_start_on(int input, const char *const *words);
Program program_start(const char *const *words);
bool program_is_running(Program *program);
int program_wait(Program *program);
int program_stop(Program *program, int signal);

// Starts it and waits, and fails the test, showing its errors, unless it exits with `status`.
Program program_run(int status, const char *const *words);

// What it has printed so far. These last until the test ends.
const char *program_out(const Program *program);
const char *program_err(const Program *program);
json_t *program_json(const Program *program);

const char *file_text(const char *path);

// Polls until the condition holds. The bound is no measure of speed: it only ends a test that
// hangs.
#define WAIT_UNTIL(condition)                                       \
    for (int polls = 0; !(condition); polls++) {                    \
        cr_assert(polls < 12000, "never happened: %s", #condition); \
        pause_ms(10);                                               \
    }

void pause_ms(int ms);
