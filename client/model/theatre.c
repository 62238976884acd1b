// Opening, feeding and playing a theatre.
#include "client/model/theatre.h"

#include <math.h>

#include "client/model/sights.h"

// Beyond this speed, flipbooks would only flicker.
static const double PACE_MOST = 2;

void theatre_close(Theatre *theatre) {
    content_release(theatre->content);
    playback_deinit(&theatre->playback);
    free(theatre->allies.table.cells);
    ARRAY_FREE(&theatre->ally_stances);
    ARRAY_FREE(&theatre->enemy_stances);
    ARRAY_FREE(&theatre->minion_stances);
    ARRAY_FREE(&theatre->sights);
    *theatre = (Theatre){0};
}

static void hear(Timeline *timeline, const Change *change) {
    sights_hear(CONTAINER_OF(timeline, Theatre, playback.timeline), change);
}

// Takes the view as it stands, as if it had always been so.
static void settle(Theatre *theatre) {
    const View *view = theatre_view(theatre);
    theatre->playback.timeline.listener = hear;
    theatre->tick = view->tick;
    theatre->heralded = view->match;
    theatre->herald.kind = HERALD_NONE;
    theatre->leaked_s = LONG_AGO_S;
    theatre->sights.count = 0;
    theatre->ally_stances.count = theatre->enemy_stances.count = theatre->minion_stances.count = 0;
    ROWS_COPY(&theatre->allies, &view->allies);
}

static void reopen(Theatre *theatre, Content *content) {
    content_retain(content);
    theatre_close(theatre);
    theatre->content = content;
}

void theatre_open(Theatre *theatre, Content *content, const View *view) {
    reopen(theatre, content);
    view_copy(&theatre->playback.timeline.view, view);
    theatre->playback.timeline.last_tick = view->tick;
    settle(theatre);
}

bool theatre_open_replay(Theatre *theatre, const Replay *replay) {
    reopen(theatre, replay->content);
    theatre->playback.replay = replay;
    return theatre_seek(theatre, 0);
}

bool theatre_seek(Theatre *theatre, int32_t tick) {
    bool ok = playback_seek(&theatre->playback, tick);
    settle(theatre);
    return ok;
}

void theatre_follow(Theatre *theatre, const Feed *news) {
    timeline_append(&theatre->playback.timeline, words_span(&news->changes));
}

bool theatre_play(Theatre *theatre, double tick, double step_s) {
    Playback *playback = &theatre->playback;
    const View *view = theatre_view(theatre);
    double pace = step_s > 0 ? (tick - theatre->tick) / (step_s * TICKS_PER_SECOND) : 1;
    theatre->now_s += step_s * fmin(fmax(pace, 1), PACE_MOST);
    theatre->tick = fmin(fmax(tick, theatre->tick), TICKS_MAX);
    sights_expire(theatre);
    bool ok = playback->replay
                  ? playback_play(playback, (int32_t)theatre->tick)
                  : timeline_play(&playback->timeline, theatre->content, (int32_t)theatre->tick);
    theatre->tick = fmax(view->tick, fmin(theatre->tick, playback->timeline.last_tick));
    sights_muster_allies(theatre, theatre->latest ? &theatre->latest->allies : &view->allies);
    sights_herald(theatre);
    return ok;
}

int32_t theatre_distance(const Theatre *theatre, const Enemy *enemy) {
    double distance = enemy->start_distance + enemy->speed * (theatre->tick - enemy->start_tick);
    return clamp32((int64_t)distance, 0, theatre->content->map.roads.items[enemy->road].length);
}

bool road_faces_left(const Road *road, int32_t distance) {
    const Cell *cell = &road->cells.items[min32(distance, road->length - 1) / CELL];
    while (cell > road->cells.items && cell[1].x == cell->x) {
        cell--;
    }
    return cell[1].x < cell->x;
}

Stance theatre_stance(const Stances *stances, int32_t slot) {
    return (size_t)slot < stances->count ? stances->items[slot]
                                         : (Stance){LONG_AGO_S, LONG_AGO_S, false};
}

_Static_assert(SOUND_COUNT <= 32, "the cues are the bits of one word");

void theatre_cue(Theatre *theatre, Sound cue) {
    theatre->cues |= 1U << cue;
}

uint32_t theatre_take_cues(Theatre *theatre) {
    uint32_t cues = theatre->cues;
    theatre->cues = 0;
    return cues;
}
