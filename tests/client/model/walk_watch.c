// Checking that enemies only ever walk forwards.
#include "tests/client/model/walk_watch.h"

#include "tests/support/suite.h"
#include "tests/support/views.h"

const char *straight_pack(const char *waves) {
    scratch_file("pack/rules.ini", "[rules]\nlives = 1000\ngold = 400\nsell_refund = 50\n");
    scratch_file("pack/default.waves", waves);
    scratch_file("pack/lane.map", "name = Lane\ntheme = meadow\n\n"
                                  "0222222220\n1111111114\n0222222220\n");
    return scratch_path("pack");
}

static bool has_fallen_beyond(const Theatre *theatre, const Walker *walker) {
    Point last = road_point(&theatre->content->map.roads.items[walker->road], walker->distance);
    ARRAY_EACH (sight, &theatre->sights) {
        bool departure = sight->kind == SIGHT_DEATH || sight->kind == SIGHT_LEAK;
        if (departure && sight->start_s >= theatre->now_s && sight->at.x >= last.x &&
            sight->at.x < last.x + CELL) {
            return true;
        }
    }
    return false;
}

void walk_watch_frame(WalkWatch *watch, const Theatre *theatre) {
    const View *view = theatre_view(theatre);
    cr_assert_geq(theatre->tick, watch->tick);
    while (watch->walkers.count < (size_t)view->enemies.count) {
        ARRAY_PUSH(&watch->walkers, (Walker){0});
    }
    for (int32_t slot = 0; slot < (int32_t)watch->walkers.count; slot++) {
        Walker *was = &watch->walkers.items[slot];
        Walker is = {0};
        if (ROWS_HAS(&view->enemies, slot)) {
            const Enemy *enemy = &view->enemies.items[slot];
            is = (Walker){true, enemy->road, theatre_distance(theatre, enemy)};
        }
        // A slot may go to a newcomer within one frame, but only after a death.
        if (was->present && (!is.present || is.distance < was->distance)) {
            cr_assert(has_fallen_beyond(theatre, was), "enemy %d jumped back at tick %.2f", slot,
                      theatre->tick);
            watch->deaths++;
        }
        *was = is;
    }
    if (view_has_enemies(view)) {
        watch->frames++;
        watch->still_frames += theatre->tick == watch->tick;
    }
    watch->tick = theatre->tick;
}
