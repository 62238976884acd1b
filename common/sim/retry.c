// Retrying a wave.
#include "common/sim/retry.h"

#include "common/sim/allies.h"
#include "common/sim/economy.h"
#include "common/sim/enemies.h"
#include "common/sim/minions.h"
#include "common/sim/phases.h"
#include "common/sim/spawner.h"
#include "common/sim/votes.h"

void retry_save(World *world) {
    Hidden *hidden = &world->hidden;
    hidden->retry.match = world->view.match;
    hidden->retry.ledger = hidden->ledger;
    memcpy(hidden->retry.seats, world->view.seats, sizeof hidden->retry.seats);
    ROWS_COPY(&hidden->retry.allies, &world->view.allies);
}

// Wallets go back; who sits where does not.
static void restore_seats(World *world) {
    const Seat *saved = world->hidden.retry.seats;
    Seat *seats = world->view.seats;
    for (int32_t i = 0; i < SEATS_MAX; i++) {
        seats[i].gold = saved[i].gold;
        seats[i].earned = saved[i].earned;
        seats[i].sold_kills = saved[i].sold_kills;
        seats[i].sold_damage = saved[i].sold_damage;
        // Or the same wave would start again before anyone could mend their defence.
        seats[i].auto_start = false;
    }
    for (int32_t i = 0; i < SEATS_MAX; i++) {
        if (seat_is_playing(&seats[i]) && !seat_is_playing(&saved[i])) {
            economy_welcome(world, i, saved[i].status == SEAT_EMPTY);
        }
    }
}

void retry_restore(World *world) {
    Match *match = &world->view.match;
    enemies_clear(world);
    minions_dismiss(world, NO_SLOT);
    spawner_clear(world);
    match->lives = world->hidden.retry.match.lives;
    while (match->wave > world->hidden.retry.match.wave) {
        *edit_wave(world, match->wave--) = (WaveRecord){0};
    }
    world->view.waves.count = match->wave;
    match->retries = amount_add(match->retries, 1);
    world->hidden.ledger = world->hidden.retry.ledger;
    allies_restore(world, &world->hidden.retry.allies);
    restore_seats(world);
    votes_clear(world);
    phase_enter(world, PHASE_BUILD);
}
