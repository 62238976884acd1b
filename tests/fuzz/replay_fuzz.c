// Replays and journals: opened, verified, sought in and resumed.
#include "common/replay/playback.h"
#include "common/replay/rerun.h"
#include "tests/fuzz/fuzz.h"

// Anyone can compute a checksum, so they must not be what keeps a bad file out.
static void repair_checksums(Buffer *file) {
    size_t at = REPLAY_PREFIX_BYTES;
    while (at + RECORD_HEAD_BYTES <= file->count) {
        uint8_t *head = file->items + at;
        Bytes body = {head + RECORD_HEAD_BYTES, bytes_read_be32(head)};
        if (body.size > file->count - at - RECORD_HEAD_BYTES) {
            return;
        }
        bytes_write_be32(head + 4, hash_checksum((Bytes){head, 4}));
        bytes_write_be32(head + 8, hash_checksum(body));
        at += RECORD_HEAD_BYTES + body.size;
    }
}

static void seek_about(const Replay *replay) {
    Playback playback = {.replay = replay};
    playback_seek(&playback, replay->ticks);
    if (playback_seek(&playback, replay->ticks / 3)) {
        playback_play(&playback, replay->ticks);
    }
    playback_deinit(&playback);
}

static void resume(const Replay *replay, const Mark *mark, Errors *errors) {
    World world;
    if (replay_world_at(replay, mark->tick + 2, &world, "fuzz", errors)) {
        fuzz_play(world);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer file = {0};
    buffer_append(&file, (Bytes){data, size});
    if (size >= REPLAY_PREFIX_BYTES && data[REPLAY_PREFIX_BYTES - 1] == STORAGE_PLAIN) {
        repair_checksums(&file);
    }
    journal_is_unborn(buffer_bytes(&file));
    Errors errors = {0};
    Replay replay;
    if (replay_open(&replay, (Source){"fuzz", buffer_bytes(&file)}, &errors)) {
        seek_about(&replay);
        if (replay_verify(&replay, FUZZ_EFFORT_MAX).verdict != VERDICT_TOO_COSTLY) {
            resume(&replay, replay_mark_at(&replay, replay.ticks), &errors);
        }
        replay_close(&replay);
    } else {
        assert(errors.count > 0);
    }
    errors_deinit(&errors);
    ARRAY_FREE(&file);
    return 0;
}
