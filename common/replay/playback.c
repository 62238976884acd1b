// Playing and seeking.
#include "common/replay/playback.h"

bool playback_play(Playback *playback, int32_t tick) {
    Timeline *timeline = &playback->timeline;
    const Content *content = playback->replay->content;
    // A later record may hold more of the tick that the queue ends on.
    while (timeline_play(timeline, content, tick)) {
        Bytes before = playback->cursor.rest;
        Record record;
        if (timeline->last_tick > tick || !record_cursor_next(&playback->cursor, &record)) {
            return true;
        }
        if (record.kind == RECORD_PROGRESS && !timeline_append(timeline, record.progress.changes)) {
            return false;
        }
        if (record.kind != RECORD_CHECKPOINT || record.checkpoint.role == CHECKPOINT_FOLLOWS) {
            continue;
        }
        if (record.tick > tick) {
            playback->cursor.rest = before;
            return true;
        }
        if (!timeline_reset(timeline, content, record.checkpoint.world.view)) {
            return false;
        }
    }
    return false;
}

bool playback_seek(Playback *playback, int32_t tick) {
    const Replay *replay = playback->replay;
    Timeline *timeline = &playback->timeline;
    playback->cursor.rest = replay_cursor(replay, replay_mark_at(replay, tick)).rest;
    TimelineListener *listener = timeline->listener;
    timeline->listener = NULL;
    Record record;
    bool ok = record_cursor_next(&playback->cursor, &record) &&
              timeline_reset(timeline, replay->content, record.checkpoint.world.view) &&
              playback_play(playback, tick);
    timeline->listener = listener;
    return ok;
}

void playback_deinit(Playback *playback) {
    timeline_deinit(&playback->timeline);
    record_cursor_deinit(&playback->cursor);
}
