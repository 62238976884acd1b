// Times opening, seeking in and verifying one replay, in processor time.
#include <time.h>

#include "common/replay/playback.h"
#include "common/replay/rerun.h"
#include "server/tools/replay_files.h"

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

// To every tick, backwards, so that no seek gains from the one before.
static bool time_seeks(const Replay *replay) {
    Playback playback = {.replay = replay};
    double total = 0;
    double worst = 0;
    bool ok = true;
    for (int32_t tick = replay->ticks; tick >= 0; tick--) {
        double start = now_ms();
        ok &= playback_seek(&playback, tick);
        double taken = now_ms() - start;
        total += taken;
        worst = taken > worst ? taken : worst;
    }
    printf("seek    %.3f ms on average, %.3f ms at worst\n", total / (replay->ticks + 1), worst);
    playback_deinit(&playback);
    return ok;
}

int main(int argc, char **argv) {
    Replay replay;
    Errors errors = {0};
    double start = now_ms();
    if (argc != 2 || !replay_load(&replay, argv[1], &errors)) {
        errors_print(&errors, stderr);
        errors_deinit(&errors);
        return EXIT_BAD_INPUT;
    }
    printf("open    %.1f ms: %d waves, %d ticks, %zu bytes of records\n", now_ms() - start,
           replay.marks.items[replay.marks.count - 1].wave, replay.ticks, replay.records.count);
    bool ok = time_seeks(&replay);
    start = now_ms();
    ok &= replay_verify(&replay, RERUN_EFFORT_MAX).verdict == VERDICT_SAME;
    double taken = now_ms() - start;
    printf("verify  %.1f ms: %.0f ticks a second\n", taken, replay.ticks / taken * 1e3);
    replay_close(&replay);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
