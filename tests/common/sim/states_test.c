// Both state tables: all that each state accepts and refuses, and every change of phase.
#include "common/base/text.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"

SUITE(states);

#define BY_SERVER "join away leave suspend time_up "
#define IN_PLAY(undo)                                                                       \
    BY_SERVER "ready add_bot remove_bot mode build upgrade sell " undo "target gift pause " \
              "resume speed auto_start resign "

static void give(World *world, CommandKind kind, int32_t value) {
    cr_assert_eq(world_order(world, &(Order){.command = {kind, value}}), REFUSAL_NONE);
}

static void play_until(World *world, Phase phase) {
    world_init(world, world->content, 0);
    give(world, COMMAND_JOIN, 0);
    while (world->view.match.phase != phase) {
        if (world->view.match.phase == PHASE_BATTLE) {
            world_step(world);
        } else {
            bool resigns = phase == PHASE_DEFEAT && world->view.match.phase == PHASE_BUILD;
            give(world, resigns ? COMMAND_RESIGN : COMMAND_READY, true);
        }
    }
}

static void assert_accepts(const World *world, Refusal bar, const char *expected) {
    Buffer names = {0};
    for (CommandKind kind = 0; kind < COMMAND_COUNT; kind++) {
        Command command = {kind, .value = COMMAND_SHAPES[kind].value == VALUE_NUMBER};
        Refusal refusal = world_check(world, &(Order){.command = command});
        cr_assert(refusal != REFUSAL_INVALID && refusal != REFUSAL_NOT_SEATED);
        if (refusal != bar) {
            buffer_printf(&names, "%s ", COMMAND_SHAPES[kind].name);
        }
    }
    cr_assert_str_eq(buffer_text(&names), expected);
    ARRAY_FREE(&names);
}

Test(states, each_phase_accepts_its_own_commands) {
    static const char *const ACCEPTED[PHASE_COUNT] = {
        [PHASE_LOBBY] =
            BY_SERVER "ready start difficulty endless add_bot remove_bot resume speed auto_start ",
        [PHASE_BUILD] = IN_PLAY("undo "),
        [PHASE_BATTLE] = IN_PLAY(""),
        [PHASE_VICTORY] = BY_SERVER "resume ",
        [PHASE_DEFEAT] = BY_SERVER "resume retry ",
    };
    Content *content = frozen_content("");
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        World world = {.content = content};
        play_until(&world, phase);
        assert_accepts(&world, REFUSAL_WRONG_PHASE, ACCEPTED[phase]);
        world_deinit(&world);
    }
    content_release(content);
}

Test(states, each_mode_accepts_its_own_commands_and_changes) {
    // A row for each mode, and in it a letter for each mode that it may change to.
    static const char *const NEXT[MODE_COUNT] = {"yyyyy", "yyyy-", "yyyy-", "yyyy-", "y----"};
    Content *content = frozen_content("");
    for (SeatMode from = 0; from < MODE_COUNT; from++) {
        for (SeatMode to = 0; to < MODE_COUNT; to++) {
            World world = {.content = content};
            play_until(&world, PHASE_BUILD);
            give(&world, COMMAND_MODE, (int32_t)from);
            assert_accepts(&world, REFUSAL_WRONG_MODE,
                           from == MODE_ASK ? BY_SERVER
                               "start difficulty endless mode pause resume retry resign "
                                            : BY_SERVER
                               "ready start difficulty endless add_bot remove_bot mode "
                               "build upgrade sell undo target gift pause resume speed "
                               "auto_start retry resign ");
            bool allowed = NEXT[from][to] == 'y';
            Refusal refusal = world_order(&world, &(Order){.command = {COMMAND_MODE, (int32_t)to}});
            cr_assert_eq(refusal, allowed ? REFUSAL_NONE : REFUSAL_WRONG_MODE);
            cr_assert_eq(world.view.seats[0].mode, allowed ? to : from);
            world_deinit(&world);
        }
    }
    content_release(content);
}

Test(states, random_play_makes_every_allowed_change_of_phase_and_no_other) {
    char seen[PHASE_COUNT][PHASE_COUNT + 1] = {"-----", "-----", "-----", "-----", "-----"};
    Content *content = frozen_content("[rules]\nlives = 2\n[waves]\n1 0 0 0 0 0\n2 0 0 0 0 0\n");
    for (int32_t seed = 0; seed < 60; seed++) {
        Random random = {(uint64_t)seed};
        Recorder recorder;
        monkey_start(&recorder, content, seed);
        for (int turn = 0; turn < 1500; turn++) {
            Phase before = recorder.world.view.match.phase;
            // Left to chance, a whole team would too rarely agree to resign.
            if (seed % 4 == 0 && random_chance(&random, 10)) {
                Order resign = {random_below(&random, SEATS_MAX),
                                .command = {COMMAND_RESIGN, true}};
                recorder_order(&recorder, &resign);
            } else {
                monkey_turn(&random, &recorder);
            }
            seen[before][recorder.world.view.match.phase] = 'y';
        }
        recorder_deinit(&recorder);
    }
    static const char *const ALLOWED[PHASE_COUNT] = {"yy---", "-yy-y", "-yyyy", "---y-", "-y--y"};
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        cr_expect_str_eq(seen[phase], ALLOWED[phase], "from %s: %s", PHASE_NAMES[phase],
                         seen[phase]);
    }
    content_release(content);
}

Test(states, a_resent_command_buys_nothing) {
    Content *content = frozen_content("");
    World world = {.content = content};
    play_until(&world, PHASE_BUILD);
    Order build = {.number = 5, .command.kind = COMMAND_BUILD};
    cr_assert_eq(world_order(&world, &build), REFUSAL_NONE);
    build.command.cell.x = 1;
    cr_assert_eq(world_order(&world, &build), REFUSAL_REPEATED);
    cr_assert_eq(world.view.seats[0].gold, 550);
    world_deinit(&world);
    content_release(content);
}
