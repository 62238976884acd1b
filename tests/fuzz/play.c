// Whatever a reader lets through must be safe to play.
#include "common/bot/bot.h"
#include "common/replay/recorder.h"
#include "tests/fuzz/fuzz.h"

enum {
    TURNS = 12,
    TICKS_PER_TURN = 8,
};

static void follow(const Recorder *recorder, View *shown) {
    shown->tick = recorder->world.view.tick;
    assert(view_apply(shown, recorder->world.content, words_span(&recorder->world.news)));
    assert(view_equal(shown, &recorder->world.view));
}

static void give(Recorder *recorder, View *shown, Order order) {
    if (recorder_order(recorder, &order) == REFUSAL_NONE) {
        follow(recorder, shown);
    }
}

void fuzz_play(World world) {
    world.effort_max = world.effort + FUZZ_EFFORT_MAX;
    Recorder recorder;
    recorder_resume(&recorder, world);
    const View *view = &recorder.world.view;
    View shown = {0};
    view_copy(&shown, view);
    give(&recorder, &shown, (Order){.command.kind = COMMAND_JOIN, .name = {{'A'}}});
    give(&recorder, &shown, (Order){.command.kind = COMMAND_RESUME});
    Bot *bot = bot_create(STRATEGY_NOVICE, world.content, 0, 1);
    for (int32_t turn = 0; turn < TURNS && !world_is_exhausted(&recorder.world); turn++) {
        Order order = {.command = {COMMAND_READY, .value = true}};
        if (turn != TURNS / 3 && !bot_decide(bot, view, &order.command)) {
            order.command = (Command){.kind = COMMAND_RETRY};
        }
        give(&recorder, &shown, order);
        for (int32_t i = 0; i < TICKS_PER_TURN && view_speed(view) > 0; i++) {
            recorder_step(&recorder);
            follow(&recorder, &shown);
        }
    }
    bot_destroy(bot);
    view_clear(&shown);
    recorder_deinit(&recorder);
}
