// The rules, as a pure function: the same content, seed and orders give the same world on every
// compiler and processor. No I/O, no clock, no floating point.
#pragma once

#include "common/sim/state.h"
#include "common/view/command.h"
#include "common/view/facts.h"

enum {
    // Raise this with any change that makes some match play out, or hash, differently.
    RULES_VERSION = 1,
};

// A command and who gives it.
typedef struct {
    int32_t seat;
    // Each seat's numbers rise, so that a resend is refused. The server's own orders have 0.
    int32_t number;
    Command command;
    Name name; // For COMMAND_JOIN.
} Order;

// Starts in the lobby, with no seat taken. `content` must outlive the world. `seed` is not
// negative.
void world_init(World *world, const Content *content, int32_t seed);
// Gives a new world the players and the choices of one that is still in its lobby.
void world_keep_seats(World *world, const World *lobby);
// Pauses a world that is to start a match of its own, gives the first player's seat to `name` and
// the other players' to bots, and returns that seat.
int32_t world_take_over(World *world, const Name *name);
void world_deinit(World *world);

// Takes any order, and changes nothing.
Refusal world_check(const World *world, const Order *order);
// Takes an order that world_check has just passed.
void world_apply(World *world, const Order *order);
// Both of the above.
Refusal world_order(World *world, const Order *order);

// Plays one tick; only while view_speed is above 0.
void world_step(World *world);

// Whether some players have agreed on something, and wait for others, while the clock stands.
bool world_is_waiting(const World *world);

// How many enemies of a started wave have appeared so far.
int32_t world_spawned(const World *world, int32_t wave);

static inline int32_t world_seed(const World *world) {
    return world->hidden.match.seed;
}

// The number of the last command taken from that seat.
static inline int32_t world_last_command(const World *world, int32_t seat) {
    return world->hidden.seats[seat].last_command;
}

static inline int32_t world_enemy_health(const World *world, int32_t slot) {
    return world->hidden.enemies.items[slot].health;
}

// Up to date, which the view's figure is not always.
static inline int32_t world_ally_damage(const World *world, int32_t slot) {
    return world->hidden.allies.items[slot].damage;
}

// Adds the effort of looking at the whole world once.
void world_charge_for_rows(World *world);

static inline bool world_is_exhausted(const World *world) {
    return world->effort > world->effort_max;
}

// The whole world, as the changes from an empty one: what viewers know, and the rest.
typedef struct {
    WordSpan view;
    WordSpan hidden;
} Checkpoint;

// Fills the empty `words` with each part after its length, and returns the parts.
Checkpoint world_describe(const World *world, Words *words);
// Starts a world from a checkpoint, which may be a stranger's. After a failure there is no world.
bool world_restore(World *world, const Content *content, Checkpoint checkpoint);
