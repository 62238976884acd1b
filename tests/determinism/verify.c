// Verifies replays with as few libraries as can be, so that it is easily built for another
// processor. Prints the hash of each one's last state, as simulated here.
#include "common/files/files.h"
#include "common/replay/rerun.h"

static void verify(const char *path, Errors *errors) {
    Buffer bytes = {0};
    Replay replay;
    if (file_read(path, REPLAY_FILE_BYTES_MAX, &bytes, errors) &&
        replay_open(&replay, (Source){path, buffer_bytes(&bytes)}, errors)) {
        Verification result = replay_verify(&replay, RERUN_EFFORT_MAX);
        verification_report(&result, path, errors);
        World world;
        if (replay_world_at(&replay, replay.ticks, &world, path, errors)) {
            printf("%s %s\n", hash_format(world_hash(&world)).text, path);
            world_deinit(&world);
        }
        replay_close(&replay);
    }
    ARRAY_FREE(&bytes);
}

int main(int argc, char **argv) {
    Errors errors = {0};
    for (int i = 1; i < argc; i++) {
        verify(argv[i], &errors);
    }
    bool ok = argc > 1 && errors.count == 0;
    errors_print(&errors, stderr);
    errors_deinit(&errors);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
