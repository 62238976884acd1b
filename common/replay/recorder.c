// Writing a journal.
#include "common/replay/recorder.h"

enum {
    // A second that is busier than this is recorded in parts, so that no record is too large.
    FEED_WORDS_MAX = 1 << 20
};

static void write_checkpoint(Recorder *recorder, CheckpointRole role) {
    const World *world = &recorder->world;
    Words words = {0};
    Checkpoint checkpoint = world_describe(world, &words);
    size_t start = recorder->journal.count;
    record_write(&(Record){RECORD_CHECKPOINT, world->view.tick,
                           .checkpoint = {RULES_VERSION, role, checkpoint}},
                 &recorder->journal);
    recorder->checkpoint_bytes = recorder->journal.count - start;
    ARRAY_FREE(&words);
    words_clear(&recorder->feed.changes);
    recorder->feed.tick = world->view.tick;
    recorder->checkpoint_wave = world->view.match.wave;
    recorder->wants_sync = true;
}

static void write_progress(Recorder *recorder) {
    const World *world = &recorder->world;
    feed_add(&recorder->feed, world->view.tick, (WordSpan){0});
    record_write(&(Record){RECORD_PROGRESS, world->view.tick,
                           .progress = {world_hash(world), words_span(&recorder->feed.changes)}},
                 &recorder->journal);
    words_clear(&recorder->feed.changes);
}

static void write_header(Recorder *recorder, const MatchLabel *label) {
    const World *world = &recorder->world;
    const Content *content = world->content;
    replay_prefix_write(STORAGE_PLAIN, &recorder->journal);
    record_write(
        &(Record){RECORD_HEADER, world->view.tick,
                  .header = {world_seed(world), *label, buffer_bytes(&content->units_text),
                             buffer_bytes(&content->waves_text), buffer_bytes(&content->map_text)}},
        &recorder->journal);
}

void recorder_skip(Recorder *recorder, const MatchLabel *label) {
    ARRAY_FREE(&recorder->journal);
    if (label) {
        write_header(recorder, label);
    }
    write_checkpoint(recorder, CHECKPOINT_STARTS);
}

void recorder_start(Recorder *recorder, World world, const MatchLabel *label) {
    *recorder = (Recorder){.world = world};
    recorder_skip(recorder, label);
}

void recorder_resume(Recorder *recorder, World world) {
    *recorder = (Recorder){.world = world};
    write_checkpoint(recorder, CHECKPOINT_RESUMES);
}

void recorder_deinit(Recorder *recorder) {
    world_deinit(&recorder->world);
    ARRAY_FREE(&recorder->journal);
    ARRAY_FREE(&recorder->feed.changes);
}

void recorder_checkpoint(Recorder *recorder) {
    write_progress(recorder);
    write_checkpoint(recorder, CHECKPOINT_FOLLOWS);
}

static void follow(Recorder *recorder, bool progress_due) {
    const World *world = &recorder->world;
    if (world->news.count > 0) {
        feed_add(&recorder->feed, world->view.tick, words_span(&world->news));
    }
    if (world->view.match.wave != recorder->checkpoint_wave) {
        recorder_checkpoint(recorder);
    } else if (progress_due || recorder->feed.changes.count > FEED_WORDS_MAX) {
        write_progress(recorder);
    }
}

void recorder_note(Recorder *recorder, const Order *order) {
    Record record = record_of_order(recorder->world.view.tick, order);
    record_write(&record, &recorder->journal);
}

// When the clock stops there may be no next second, so what led up to it is recorded at once.
static bool has_stopped(const Recorder *recorder) {
    return view_speed(&recorder->world.view) == 0;
}

void recorder_apply(Recorder *recorder, const Order *order) {
    world_apply(&recorder->world, order);
    follow(recorder, has_stopped(recorder));
}

Refusal recorder_order(Recorder *recorder, const Order *order) {
    Refusal refusal = world_check(&recorder->world, order);
    if (refusal == REFUSAL_NONE) {
        recorder_note(recorder, order);
        recorder_apply(recorder, order);
    }
    return refusal;
}

void recorder_step(Recorder *recorder) {
    world_step(&recorder->world);
    follow(recorder, recorder->world.view.tick % TICKS_PER_SECOND == 0 || has_stopped(recorder));
}

void recorder_finish(Recorder *recorder) {
    write_progress(recorder);
    record_write(&(Record){.kind = RECORD_END, .tick = recorder->world.view.tick},
                 &recorder->journal);
}
