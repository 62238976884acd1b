// Matches on the frozen pack, played by seeded random orders. Needs no criterion.
#pragma once

#include "common/base/random.h"
#include "common/replay/recorder.h"

// The content of a scenario that has `text` between its `pack` line and its [play]. Ends the
// process if that is wrong.
Content *frozen_content(const char *text);

// Between them, these use every rule.
typedef enum {
    MIX_ORDINARY,
    MIX_TIMED,   // Waves overlap, after a head start, with starting allies.
    MIX_FRAGILE, // Endless with few lives, so there are defeats and retries.
    MIX_COUNT,
} Mix;

Content *mix_content(Mix mix);

// Often refused, and now and then malformed.
Order monkey_order(Random *random, const World *world);
// Whether the next turn is for an order rather than a tick.
bool monkey_wants_order(Random *random, const World *world);
void monkey_turn(Random *random, Recorder *recorder);

void monkey_start(Recorder *recorder, const Content *content, int32_t seed);
// A finished journal of at most that many turns. The caller frees it.
Buffer monkey_journal(const Content *content, int32_t seed, int32_t turns);
