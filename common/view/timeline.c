// Feeds and timelines.
#include "common/view/timeline.h"

#include <assert.h>

void feed_add(Feed *feed, int32_t tick, WordSpan changes) {
    assert(tick >= feed->tick);
    changes_add_advance(&feed->changes, tick - feed->tick);
    words_append(&feed->changes, changes);
    feed->tick = tick;
}

bool timeline_reset(Timeline *timeline, const Content *content, WordSpan full) {
    view_clear(&timeline->view);
    timeline->queue.count = timeline->played = 0;
    bool ok = view_apply(&timeline->view, content, full);
    timeline->last_tick = timeline->view.tick;
    return ok;
}

bool timeline_append(Timeline *timeline, WordSpan changes) {
    int32_t last_tick = timeline->last_tick;
    for (WordSpan rest = changes; rest.count > 0;) {
        Change change;
        if (!changes_next(&rest, &change) || change.ticks > TICKS_MAX - last_tick) {
            return false;
        }
        last_tick += change.ticks;
    }
    if (timeline->played > timeline->queue.count / 2) {
        ARRAY_REMOVE(&timeline->queue, 0, timeline->played);
        timeline->played = 0;
    }
    words_append(&timeline->queue, changes);
    timeline->last_tick = last_tick;
    return true;
}

// Goes part of the way, and leaves the rest of the advance in the queue.
static void advance_partly(Timeline *timeline, int32_t ticks, int32_t tick) {
    if (tick > timeline->view.tick) {
        int32_t rest = ticks - (tick - timeline->view.tick);
        timeline->queue.items[timeline->played] = change_advance_word(rest);
        timeline->view.tick = tick;
    }
}

bool timeline_play(Timeline *timeline, const Content *content, int32_t tick) {
    while (timeline->played < timeline->queue.count) {
        WordSpan rest = {timeline->queue.items + timeline->played,
                         timeline->queue.count - timeline->played};
        Change change;
        changes_next(&rest, &change);
        if (change.kind == CHANGE_ADVANCE && change.ticks > tick - timeline->view.tick) {
            advance_partly(timeline, change.ticks, tick);
            break;
        }
        timeline->played = timeline->queue.count - rest.count;
        if (change.kind != CHANGE_ADVANCE && timeline->listener) {
            timeline->listener(timeline, &change);
        }
        if (!view_apply_change(&timeline->view, content, &change)) {
            return false;
        }
    }
    return true;
}

void timeline_deinit(Timeline *timeline) {
    view_clear(&timeline->view);
    ARRAY_FREE(&timeline->queue);
}
