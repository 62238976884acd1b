// Playing a scenario's script.
#include "common/base/text.h"
#include "common/scenario/scenario.h"

typedef struct {
    const Scenario *scenario;
    World *world;
    Errors *errors;
    int line;
    StateOffsets restored;
    int32_t first_bad_tick;
} Run;

// Returns false.
PRINTF_LIKE(2) static bool fail(Run *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = text_format_list(format, arguments);
    va_end(arguments);
    int32_t tick = run->world->view.tick;
    run->first_bad_tick = run->first_bad_tick < 0 ? tick : run->first_bad_tick;
    errors_add(run->errors, (Place){run->scenario->name, run->line}, "at tick %d, %s", tick,
               message);
    free(message);
    return false;
}

static bool is_affordable(Run *run) {
    return !world_is_exhausted(run->world) || fail(run, "simulating more would take too long");
}

static const char *why_the_clock_stands(const View *view) {
    if (view->match.phase == PHASE_LOBBY) {
        return "the match is in the lobby until 'start'";
    }
    if (match_is_over(&view->match)) {
        return view->match.phase == PHASE_VICTORY ? "the match is won" : "the match is lost";
    }
    if (view->match.pause != PAUSE_NONE) {
        return "the match is paused";
    }
    return view_host(view) == NO_SEAT ? "nobody is present" : "the match has lasted 100 hours";
}

static bool pass_tick(Run *run) {
    if (view_speed(&run->world->view) == 0) {
        return fail(run, "the clock stands: %s", why_the_clock_stands(&run->world->view));
    }
    world_step(run->world);
    return is_affordable(run);
}

static bool reach_tick(Run *run, int64_t tick) {
    bool ok = run->world->view.tick <= tick || fail(run, "tick %d has already passed", (int)tick);
    while (ok && run->world->view.tick < tick) {
        ok = pass_tick(run);
    }
    return ok;
}

// Each step returns whether it makes sense to go on.

static bool step_at(Run *run, const Step *step) {
    return reach_tick(run, step->count);
}

static bool step_wait(Run *run, const Step *step) {
    return reach_tick(run, (int64_t)run->world->view.tick + step->count);
}

static bool holds(Run *run, const Claim *claim) {
    world_charge_for_rows(run->world);
    return claim_holds(claim, run->world);
}

static bool fail_claim(Run *run, const char *opening, const Claim *claim) {
    char *description = claim_describe(claim, run->world);
    fail(run, "%s%s", opening, description);
    free(description);
    return false;
}

static bool step_expect(Run *run, const Step *step) {
    if (!holds(run, &step->claim)) {
        fail_claim(run, "", &step->claim);
    }
    return true;
}

static bool step_wait_until(Run *run, const Step *step) {
    for (int32_t waited = 0; !holds(run, &step->claim); waited++) {
        if (waited == SCENARIO_WAIT_TICKS_MAX || !pass_tick(run)) {
            return fail_claim(run, "gave up waiting for ", &step->claim);
        }
    }
    return true;
}

static const char *outcome_text(Refusal refusal) {
    return refusal == REFUSAL_NONE ? "accepted" : REFUSAL_TEXTS[refusal].name;
}

static bool give_one(Run *run, const Order *order, Refusal expected) {
    Refusal actual = world_order(run->world, order);
    if (actual == expected) {
        return true;
    }
    Buffer text = {0};
    script_write_order(order, run->world->content, &text);
    buffer_printf(&text, ": expected %s%s, actual ", expected ? "refused: " : "",
                  outcome_text(expected));
    buffer_printf(&text, "%s%s", actual ? "refused: " : "", outcome_text(actual));
    if (actual != REFUSAL_NONE) {
        buffer_printf(&text, " (%s)", REFUSAL_TEXTS[actual].reason);
    }
    fail(run, "%s", buffer_text(&text));
    ARRAY_FREE(&text);
    return false;
}

static bool give(Run *run, Order order, Refusal expected) {
    world_charge_for_rows(run->world);
    if (order.seat != EVERYONE) {
        return give_one(run, &order, expected);
    }
    const View *view = &run->world->view;
    bool ok = view_person_count(view) > 0 || fail(run, "nobody is present");
    for (order.seat = 0; ok && order.seat < SEATS_MAX; order.seat++) {
        ok = !seat_has_person(&view->seats[order.seat]) || give_one(run, &order, expected);
    }
    return ok;
}

static bool step_command(Run *run, const Step *step) {
    return give(run, step->order, step->refusal);
}

// Those who are idle are not asked: their word would come after the wave has started.
static bool start_wave(Run *run) {
    const View *view = &run->world->view;
    Order ready = {.command = {.kind = COMMAND_READY, .value = true}};
    bool ok = true;
    for (; ok && ready.seat < SEATS_MAX && view->match.phase == PHASE_BUILD; ready.seat++) {
        ok = !seat_has_voter(&view->seats[ready.seat]) || give(run, ready, REFUSAL_NONE);
    }
    return ok && (view->match.phase == PHASE_BATTLE ||
                  fail(run, "no wave can start: %s",
                       view_speed(view) == 0 ? why_the_clock_stands(view) : "everyone is idle"));
}

static bool step_play(Run *run, const Step *step) {
    bool ok = true;
    for (int32_t played = 0; ok && played < step->count; played++) {
        ok = start_wave(run);
        for (int32_t waited = 0; ok && run->world->view.match.phase == PHASE_BATTLE; waited++) {
            ok = waited < SCENARIO_WAIT_TICKS_MAX
                     ? pass_tick(run)
                     : fail(run, "gave up waiting for the wave to end");
        }
    }
    return ok;
}

static WordSpan part_of(const Words *words, size_t from, size_t to) {
    return to > from ? (WordSpan){words->items + from, to - from} : (WordSpan){0};
}

static bool step_restore(Run *run, const Step *step) {
    const Script *script = &run->scenario->script;
    Checkpoint checkpoint = {part_of(&script->view, run->restored.view, step->ends.view),
                             part_of(&script->hidden, run->restored.hidden, step->ends.hidden)};
    run->restored = step->ends;
    World restored;
    if (checkpoint.view.count == 0 ||
        !world_restore(&restored, run->scenario->content, checkpoint)) {
        return fail(run, "the 'state' lines above are not a checkpoint of this content");
    }
    restored.effort = run->world->effort;
    restored.effort_max = run->world->effort_max;
    world_deinit(run->world);
    *run->world = restored;
    world_charge_for_rows(run->world);
    return true;
}

static bool (*const STEPS[])(Run *run, const Step *step) = {
    [STEP_AT] = step_at,
    [STEP_WAIT] = step_wait,
    [STEP_WAIT_UNTIL] = step_wait_until,
    [STEP_PLAY] = step_play,
    [STEP_COMMAND] = step_command,
    [STEP_EXPECT] = step_expect,
    [STEP_RESTORE] = step_restore,
};

ScenarioResult scenario_run(const Scenario *scenario, uint64_t effort_max, World *world,
                            Errors *errors) {
    world_init(world, scenario->content, scenario->seed);
    world->effort_max = effort_max;
    for (int32_t seat = 0; seat < scenario->players; seat++) {
        Order join = {.seat = seat, .command.kind = COMMAND_JOIN};
        name_from_text(&join.name, "Player");
        world_order(world, &join);
    }
    Run run = {.scenario = scenario, .world = world, .errors = errors, .first_bad_tick = -1};
    bool going = true;
    for (size_t i = 0; going && i < scenario->script.steps.count; i++) {
        const Step *step = &scenario->script.steps.items[i];
        run.line = step->line;
        going = STEPS[step->kind](&run, step) && is_affordable(&run);
    }
    return (ScenarioResult){run.first_bad_tick < 0, going, run.first_bad_tick};
}
