// Who decides. Every person who is present and not idle has a vote, and:
// - a wave starts, or is called early, when all are ready. Between waves the ready wait only for
//   the pack's `patience`, and whoever did nothing in that time is idle until their next command;
// - anyone may pause. They end it, or half the voters do, and then they cannot pause again that
//   wave;
// - anyone may set the speed, but not above what a teammate has slowed this wave down to;
// - retrying takes half the voters, and resigning takes all.
#pragma once

#include "common/sim/world.h"

void vote_ready(World *world, const Order *order);
void vote_auto_start(World *world, const Order *order);
void vote_pause(World *world, const Order *order);
void vote_resume(World *world, const Order *order);
void vote_speed(World *world, const Order *order);
void vote_retry(World *world, const Order *order);
void vote_resign(World *world, const Order *order);
void votes_time_up(World *world, const Order *order);

// Does whatever has been agreed.
void votes_count(World *world);
// Readies the seats that have auto-start on.
void votes_auto_start(World *world);
void votes_pass_over_idle(World *world);
void votes_end_pause(World *world);
// Forgets what was said about the last wave.
void votes_clear(World *world);
// A slowdown lasts until the wave that it was made in, or before, gives way to the next.
void votes_lift_speed_limits(World *world);
