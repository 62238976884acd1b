// From a viewer's events to a theatre and its clock.
#include "client/model/live_match.h"

static ClockNews news_of(const Viewer *viewer) {
    int32_t most = max32(1, viewer->welcome.max_speed);
    return (ClockNews){viewer->view.tick, min32(view_speed(&viewer->view), most)};
}

static void start_afresh(LiveMatch *live, const Viewer *viewer, double now_s) {
    theatre_open(&live->theatre, viewer->content, &viewer->view);
    live->theatre.latest = &viewer->view;
    double interval_s = (double)viewer->welcome.write_interval_ms / MS_PER_SECOND;
    play_clock_start(&live->clock, news_of(viewer), interval_s, now_s);
    company_count(&live->company, &viewer->view, false, now_s);
    // A ghost's kind may be one that new content lacks.
    memset(live->company.cursors, 0, sizeof live->company.cursors);
}

void live_match_refuse(LiveMatch *live, Refusal refusal) {
    live->refused = (Refused){refusal, live->now_s};
    theatre_cue(&live->theatre, SOUND_REFUSE);
}

void live_match_hear(LiveMatch *live, const Viewer *viewer, const ViewerEvent *event,
                     double now_s) {
    switch (event->kind) {
    case VIEWER_CONTENT:
    case VIEWER_FULL:
        start_afresh(live, viewer, now_s);
        break;
    case VIEWER_SNAPSHOT:
        // The viewer has just applied these changes, so they make sense.
        timeline_append(&live->theatre.playback.timeline, event->message->changes);
        play_clock_hear(&live->clock, news_of(viewer), now_s);
        company_count(&live->company, &viewer->view, true, now_s);
        break;
    case VIEWER_ANSWER:
        // A repeat was taken the first time, before the connection was lost.
        if (event->refusal != REFUSAL_NONE && event->refusal != REFUSAL_REPEATED) {
            live_match_refuse(live, event->refusal);
        }
        break;
    case VIEWER_MESSAGE:
        company_hear(&live->company, event->message, now_s);
        if (event->message->kind == MESSAGE_PING || event->message->kind == MESSAGE_CHAT) {
            theatre_cue(&live->theatre,
                        event->message->kind == MESSAGE_PING ? SOUND_PING : SOUND_CHAT);
        }
        break;
    }
}

void live_match_advance(LiveMatch *live, double now_s) {
    double step_s = now_s - live->now_s;
    live->now_s = now_s;
    company_advance(&live->company, now_s, step_s);
    if (live->theatre.content) {
        const View *shown = theatre_view(&live->theatre);
        // A server may hold a match below the speed that it was saved with.
        int32_t speed = view_speed(shown);
        speed = live->clock.speed > 1 ? min32(speed, live->clock.speed) : speed;
        play_clock_advance(&live->clock, speed, shown->match.phase == PHASE_BATTLE, now_s);
        theatre_play(&live->theatre, live->clock.tick, step_s);
    }
}

void live_match_deinit(LiveMatch *live) {
    theatre_close(&live->theatre);
    company_deinit(&live->company);
    *live = (LiveMatch){0};
}
