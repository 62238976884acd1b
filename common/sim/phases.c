// The state table of the match.
#include "common/sim/phases.h"

#include "common/sim/allies.h"
#include "common/sim/combat.h"
#include "common/sim/economy.h"
#include "common/sim/enemies.h"
#include "common/sim/minions.h"
#include "common/sim/modes.h"
#include "common/sim/retry.h"
#include "common/sim/sets.h"
#include "common/sim/spawner.h"
#include "common/sim/votes.h"

typedef struct {
    CommandSet accepted;
    void (*enter)(World *world);
    void (*step)(World *world); // NULL where the clock stands.
} PhaseState;

static void enter_lobby(World *world) {
    world->view.match.lives = view_starting_lives(&world->view, world->content);
}

static void clear_roads(World *world) {
    enemies_clear(world);
    minions_dismiss(world, NO_SLOT);
    allies_publish_damage(world);
    economy_reward_waves(world);
}

static void enter_build(World *world) {
    clear_roads(world);
    votes_lift_speed_limits(world);
    world->hidden.match.build_tick = world->view.tick;
}

static bool is_due(const World *world, int32_t tick) {
    return tick > 0 && world->view.tick >= tick;
}

static void step_build(World *world) {
    int32_t delay = ticks_of_ms(world->content->rules.auto_start_ms);
    if (is_due(world, world->view.match.timer_tick)) {
        match_start_wave(world);
    } else if (is_due(world, world->view.match.patience_tick)) {
        votes_pass_over_idle(world);
        match_start_wave(world);
    } else if (world->view.tick >= world->hidden.match.build_tick + delay) {
        votes_auto_start(world);
    }
}

static void enter_battle(World *world) {
    Match *match = &world->view.match;
    int32_t now = world->view.tick;
    economy_reward_waves(world);
    match->wave++;
    *edit_wave(world, match->wave) = (WaveRecord){.present = true, .start_tick = now + 1};
    bool timed = world->content->rules.wave_interval_ms > 0 &&
                 match->wave < view_last_wave(&world->view, world->content);
    match->timer_tick = timed ? now + ticks_of_ms(world->content->rules.wave_interval_ms) : 0;
    spawner_start(world, match->wave);
    allies_muster(world);
    votes_clear(world);
}

static void step_battle(World *world) {
    Match *match = &world->view.match;
    if (match->spawning) {
        spawner_step(world);
    }
    enemies_step(world);
    if (match->lives == 0) {
        phase_enter(world, PHASE_DEFEAT);
        return;
    }
    combat_step(world);
    minions_step(world);
    if (is_due(world, match->timer_tick)) {
        match_start_wave(world);
    } else if (!match->spawning && world->traffic.count == 0) {
        bool last = match->wave >= view_last_wave(&world->view, world->content);
        phase_enter(world, last ? PHASE_VICTORY : PHASE_BUILD);
        votes_count(world);
    }
}

static void enter_outcome(World *world) {
    world->view.match.timer_tick = 0;
    world->view.match.pause = PAUSE_NONE;
    allies_publish_damage(world);
    votes_clear(world);
    for (Seat *seat = world->view.seats; seat < world->view.seats + SEATS_MAX; seat++) {
        seat->mode = MODE_IDLE;
    }
}

static void enter_victory(World *world) {
    clear_roads(world);
    enter_outcome(world);
}

#define ALWAYS (SERVER_COMMANDS | ONLY(COMMAND_RESUME))
#define LOBBY_ONLY (ONLY(COMMAND_START) | ONLY(COMMAND_DIFFICULTY) | ONLY(COMMAND_ENDLESS))
#define GETTING_READY                                                         \
    (ONLY(COMMAND_READY) | ONLY(COMMAND_ADD_BOT) | ONLY(COMMAND_REMOVE_BOT) | \
     ONLY(COMMAND_SPEED) | ONLY(COMMAND_AUTO_START))
// So a new command is taken in play, and nowhere else.
#define IN_PLAY (ALL_COMMANDS & ~(LOBBY_ONLY | ONLY(COMMAND_RETRY)))

static const PhaseState PHASES[PHASE_COUNT] = {
    [PHASE_LOBBY] = {ALWAYS | GETTING_READY | LOBBY_ONLY, enter_lobby, NULL},
    [PHASE_BUILD] = {IN_PLAY, enter_build, step_build},
    [PHASE_BATTLE] = {IN_PLAY & ~ONLY(COMMAND_UNDO), enter_battle, step_battle},
    [PHASE_VICTORY] = {ALWAYS, enter_victory, NULL},
    [PHASE_DEFEAT] = {ALWAYS | ONLY(COMMAND_RETRY), enter_outcome, NULL},
};

bool phase_accepts(Phase phase, CommandKind kind) {
    return PHASES[phase].accepted & ONLY(kind);
}

void phase_enter(World *world, Phase phase) {
    world->view.match.phase = phase;
    PHASES[phase].enter(world);
}

void match_step(World *world) {
    world->effort++;
    world->view.tick++;
    PHASES[world->view.match.phase].step(world);
    modes_step(world);
}

void match_begin(World *world) {
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (seat_is_playing(&world->view.seats[seat])) {
            economy_welcome(world, seat, true);
        }
    }
    votes_clear(world);
    phase_enter(world, PHASE_BUILD);
    retry_save(world);
    int32_t head_start = world->content->rules.head_start_ticks;
    if (head_start > 0) {
        match_start_wave(world);
    }
    for (int32_t tick = 0;
         tick < head_start && view_speed(&world->view) > 0 && !world_is_exhausted(world); tick++) {
        match_step(world);
        world->news.count = 0; // Nobody saw those effects.
    }
}

void match_start_wave(World *world) {
    if (world->view.match.wave >= view_last_wave(&world->view, world->content)) {
        return;
    }
    if (world->view.match.phase == PHASE_BUILD) {
        retry_save(world);
    } else {
        votes_lift_speed_limits(world);
    }
    phase_enter(world, PHASE_BATTLE);
}

void match_start(World *world, const Order *order) {
    (void)order;
    votes_end_pause(world);
    match_begin(world);
}

// Those who were ready agreed to another match.
static void change_terms(World *world) {
    votes_clear(world);
    phase_enter(world, PHASE_LOBBY);
}

void match_set_difficulty(World *world, const Order *order) {
    world->view.match.difficulty = order->command.value;
    change_terms(world);
}

void match_set_endless(World *world, const Order *order) {
    world->view.match.endless = order->command.value;
    change_terms(world);
}
