// Usage: faults FIRST_SEED COUNT
// Runs trials in a child process, so that even a crash or a hang is reported with its seed.
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/faults/trial.h"

enum {
    TRIAL_SECONDS_MAX = 60
};

static const char *const TALLY_NAMES[TALLY_COUNT] = {
    [TALLY_KILLS] = "kills",
    [TALLY_KILLS_IN_RECOVERY] = "kills in recovery",
    [TALLY_STOPS] = "orderly stops",
    [TALLY_POWER_CUTS] = "power cuts",
    [TALLY_HOLES] = "journals salvaged from a hole",
    [TALLY_FULL_DISKS] = "full disks",
    [TALLY_RESETS] = "resets",
    [TALLY_HALF_OPEN] = "half-open connections",
    [TALLY_STALLS] = "stalls",
    [TALLY_LAGS] = "lagging viewers",
    [TALLY_RESENDS] = "resends refused",
    [TALLY_SLEEPS] = "rooms put to sleep",
    [TALLY_SPLITS] = "journals split",
    [TALLY_MAP_CHANGES] = "maps changed",
    [TALLY_BOTS] = "bots added",
    [TALLY_PAUSES] = "pauses",
    [TALLY_RETRIES] = "waves retried",
    [TALLY_VIEWS] = "views compared",
    [TALLY_COMMANDS] = "commands acknowledged",
    [TALLY_COMMANDS_LOST] = "of those, lost to a power cut or a full disk",
    [TALLY_RECORDINGS] = "recordings verified",
};

// Shared with the child.
typedef struct {
    int64_t seed;
    uint64_t tallies[TALLY_COUNT];
} Progress;

static ExitStatus run_trials(Progress *progress, int64_t first, int64_t count) {
    Errors failures = {0};
    for (int64_t seed = first; seed < first + count && failures.count == 0; seed++) {
        progress->seed = seed;
        alarm(TRIAL_SECONDS_MAX);
        trial_run((uint64_t)seed, progress->tallies, &failures);
    }
    errors_print(&failures, stderr);
    bool passed = failures.count == 0;
    errors_deinit(&failures);
    return passed ? EXIT_DONE : EXIT_BAD_INPUT;
}

int main(int argument_count, char **arguments) {
    int64_t first;
    int64_t count;
    if (argument_count != 3 || !number_parse(arguments[1], 0, &first) ||
        !number_parse(arguments[2], 0, &count) || count < 1) {
        fputs("Usage: faults FIRST_SEED COUNT\n", stderr);
        return EXIT_BAD_USAGE;
    }
    Progress *progress =
        mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = progress == MAP_FAILED ? -1 : fork();
    if (child == 0) {
        return (int)run_trials(progress, first, count);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        perror("faults");
        return EXIT_BAD_INPUT;
    }
    if (status != 0) {
        fprintf(stderr, "Seed %" PRId64 " failed. To run it again: %s %" PRId64 " 1\n",
                progress->seed, arguments[0], progress->seed);
        return EXIT_BAD_INPUT;
    }
    printf("%9" PRId64 " seeds passed\n", count);
    for (Tally tally = 0; tally < TALLY_COUNT; tally++) {
        printf("%9" PRIu64 " %s\n", progress->tallies[tally], TALLY_NAMES[tally]);
    }
    return EXIT_DONE;
}
