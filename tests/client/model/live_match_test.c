// A live match on a virtual clock: a real world, whose snapshots cross a link that delays them.
#include "client/model/live_match.h"

#include <math.h>

#include "common/base/random.h"
#include "common/files/pack.h"
#include "common/forecast/bot_match.h"
#include "tests/client/model/walk_watch.h"
#include "tests/support/suite.h"
#include "tests/support/views.h"

SUITE(live_match);

enum {
    FRAME_MS = 7,
    WRITE_MS = 66,
    DELAY_MS = 150,
};

typedef struct {
    int32_t due_ms;
    Words changes;
} Packet;

typedef struct {
    Pack pack;
    BotMatch match;
    Feed feed;
    ARRAY(Packet) link;
    Random random;
    int32_t jitter_ms;
    int32_t stalled_until_ms;
    int32_t now_ms;
    Viewer viewer;
    LiveMatch live;
    WalkWatch watch;
} Rig;

static void give(Rig *rig, Command command) {
    const World *world = bot_match_world(&rig->match);
    Order order = {0, world_last_command(world, 0) + 1, .command = command};
    cr_assert_eq(recorder_order(&rig->match.recorder, &order), REFUSAL_NONE);
    feed_add(&rig->feed, world->view.tick, words_span(&rig->match.recorder.world.news));
}

static void start(Rig *rig, int32_t speed, int32_t jitter_ms) {
    *rig = (Rig){.jitter_ms = jitter_ms, .random = {(uint64_t)speed}};
    Errors errors = {0};
    pack_load(&rig->pack, (PackPaths){.folder = straight_pack("40 2 6 0 0 900\n5 0 0 0 0 500\n")},
              &errors);
    assert_no_errors(&errors);
    Content *content = rig->pack.items[0].content;
    bot_match_init(&rig->match, content,
                   (MatchTerms){1, 1, .difficulty = content->default_difficulty}, true);
    give(rig, (Command){.kind = COMMAND_START});
    give(rig, (Command){COMMAND_SPEED, .value = speed});
    give(rig, (Command){COMMAND_BUILD, .value = content_find_ally(content, "ice_wizard"), {3, 0}});
    give(rig, (Command){COMMAND_BUILD, .value = content_find_ally(content, "archer"), {4, 2}});
    rig->feed.changes.count = 0;
    viewer_init(&rig->viewer, NULL, "");
    rig->viewer.content = content_retain(content);
    rig->viewer.welcome = (Welcome){.max_speed = SPEED_MAX, .write_interval_ms = WRITE_MS};
    view_copy(&rig->viewer.view, &bot_match_world(&rig->match)->view);
    live_match_hear(&rig->live, &rig->viewer, &(ViewerEvent){.kind = VIEWER_FULL}, 0);
}

static void finish(Rig *rig) {
    ARRAY_EACH (packet, &rig->link) {
        ARRAY_FREE(&packet->changes);
    }
    ARRAY_FREE(&rig->link);
    ARRAY_FREE(&rig->feed.changes);
    ARRAY_FREE(&rig->watch.walkers);
    live_match_deinit(&rig->live);
    viewer_deinit(&rig->viewer);
    bot_match_deinit(&rig->match);
    pack_deinit(&rig->pack);
}

static void serve(Rig *rig) {
    const View *view = &bot_match_world(&rig->match)->view;
    bool ticks = rig->now_ms * TICKS_PER_SECOND % MS_PER_SECOND < TICKS_PER_SECOND;
    for (int32_t step = 0; ticks && step < view_speed(view); step++) {
        recorder_step(&rig->match.recorder);
        if (rig->match.recorder.world.news.count > 0 || view->match.phase == PHASE_BATTLE) {
            feed_add(&rig->feed, view->tick, words_span(&rig->match.recorder.world.news));
        }
    }
    if (rig->now_ms % WRITE_MS == 0 && rig->feed.changes.count > 0) {
        int32_t delay_ms = DELAY_MS + random_below(&rig->random, rig->jitter_ms + 1);
        ARRAY_PUSH(&rig->link, (Packet){rig->now_ms + delay_ms, rig->feed.changes});
        rig->feed.changes = (Words){0};
    }
}

static void deliver(Rig *rig, double now_s) {
    while (rig->link.count > 0 && rig->link.items[0].due_ms <= rig->now_ms &&
           rig->now_ms >= rig->stalled_until_ms) {
        Message message = {MESSAGE_SNAPSHOT, .changes = words_span(&rig->link.items[0].changes)};
        cr_assert(view_apply(&rig->viewer.view, rig->viewer.content, message.changes));
        live_match_hear(&rig->live, &rig->viewer,
                        &(ViewerEvent){VIEWER_SNAPSHOT, .message = &message}, now_s);
        ARRAY_FREE(&rig->link.items[0].changes);
        ARRAY_REMOVE(&rig->link, 0, 1);
    }
}

static void run(Rig *rig, int32_t ms, bool watched) {
    for (int32_t end_ms = rig->now_ms + ms; rig->now_ms < end_ms;) {
        double now_s = ++rig->now_ms / 1000.0;
        serve(rig);
        if (rig->now_ms % FRAME_MS == 0) {
            deliver(rig, now_s);
            live_match_advance(&rig->live, now_s);
            cr_assert_leq(rig->live.theatre.tick, rig->viewer.view.tick);
            if (watched) {
                walk_watch_frame(&rig->watch, &rig->live.theatre);
            }
        }
    }
}

static double seconds_behind(const Rig *rig) {
    const View *view = &bot_match_world(&rig->match)->view;
    return (view->tick - rig->live.theatre.tick) / (TICKS_PER_SECOND * view_speed(view));
}

Test(live_match, is_smooth_through_delay_and_jitter_at_each_speed) {
    for (int32_t speed = 1; speed <= 3; speed++) {
        Rig rig;
        start(&rig, speed, 100);
        give(&rig, (Command){COMMAND_READY, .value = true});
        run(&rig, 36000 / speed, true);
        cr_assert_gt(rig.watch.deaths, 20);
        cr_assert_lt(rig.watch.still_frames, rig.watch.frames / 100, "speed %d: %d of %d", speed,
                     rig.watch.still_frames, rig.watch.frames);
        cr_assert_lt(seconds_behind(&rig), 0.45);
        finish(&rig);
    }
}

Test(live_match, keeps_close_on_a_steady_link) {
    Rig rig;
    start(&rig, 1, 0);
    give(&rig, (Command){COMMAND_READY, .value = true});
    run(&rig, 30000, true);
    cr_assert_lt(seconds_behind(&rig), (DELAY_MS + WRITE_MS + 80) / 1000.0);
    finish(&rig);
}

Test(live_match, counts_on_through_a_silent_build_phase) {
    Rig rig;
    start(&rig, 1, 40);
    run(&rig, 60000, true);
    cr_assert_lt(fabs(play_clock_server_tick(&rig.live.clock, 60) - 60 * TICKS_PER_SECOND), 8);
    give(&rig, (Command){COMMAND_READY, .value = true});
    run(&rig, 1000, true);
    cr_assert(view_has_enemies(theatre_view(&rig.live.theatre)));
    cr_assert_eq(rig.live.theatre.herald.kind, HERALD_WAVE);
    cr_assert_lt(seconds_behind(&rig), 0.45);
    finish(&rig);
}

Test(live_match, plays_up_to_a_pause_and_on_from_it) {
    Rig rig;
    start(&rig, 2, 60);
    give(&rig, (Command){COMMAND_READY, .value = true});
    run(&rig, 3000, true);
    give(&rig, (Command){.kind = COMMAND_PAUSE});
    run(&rig, 5000, true);
    cr_assert_eq(rig.live.theatre.tick, bot_match_world(&rig.match)->view.tick);
    give(&rig, (Command){.kind = COMMAND_RESUME});
    run(&rig, 3000, true);
    cr_assert_lt(seconds_behind(&rig), 0.45);
    finish(&rig);
}

Test(live_match, recovers_from_a_stall) {
    Rig rig;
    start(&rig, 1, 60);
    give(&rig, (Command){COMMAND_READY, .value = true});
    run(&rig, 3000, true);
    rig.stalled_until_ms = rig.now_ms + 6000;
    run(&rig, 5900, true);
    cr_assert_gt(seconds_behind(&rig), 5);
    run(&rig, 2000, false);
    cr_assert_lt(seconds_behind(&rig), 0.75);
    finish(&rig);
}

Test(live_match, shows_a_new_ally_before_the_battle_catches_up) {
    Rig rig;
    start(&rig, 1, 0);
    give(&rig, (Command){COMMAND_READY, .value = true});
    run(&rig, 3000, true);
    Cell site = {6, 0};
    give(&rig,
         (Command){COMMAND_BUILD, .value = content_find_ally(rig.viewer.content, "archer"), site});
    while (view_ally_at(&rig.viewer.view, site) == NO_SLOT) {
        run(&rig, 1, true);
    }
    cr_assert(ROWS_HAS(&rig.live.theatre.allies, view_ally_at(&rig.viewer.view, site)));
    cr_assert_eq(view_ally_at(theatre_view(&rig.live.theatre), site), NO_SLOT);
    cr_assert(theatre_take_cues(&rig.live.theatre) & 1U << SOUND_BUILD);
    finish(&rig);
}
