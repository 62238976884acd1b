// Income and its sharing.
#include "common/sim/economy.h"

// What a team's income is divided by: the scale is in ten-thousandths.
static int64_t divisor(const World *world) {
    return (int64_t)PERCENT * PERCENT * max32(1, view_player_count(&world->view));
}

static int64_t scaled(const World *world, int32_t gold) {
    return (int64_t)gold * view_income_scale(&world->view, world->content);
}

static int32_t share_of(const World *world, int64_t scaled_gold) {
    return clamp32(scaled_gold / divisor(world), 0, INT32_MAX);
}

static void pay(Seat *seat, int32_t gold) {
    seat->gold = amount_add(seat->gold, gold);
    seat->earned = amount_add(seat->earned, gold);
}

void economy_earn(World *world, int32_t gold, int32_t wave) {
    Ledger *ledger = &world->hidden.ledger;
    int64_t pot = ledger->remainder + scaled(world, gold);
    int32_t share = share_of(world, pot);
    ledger->remainder = (int32_t)(pot % divisor(world));
    ledger->income = amount_add(ledger->income, gold);
    WaveRecord *record = edit_wave(world, wave);
    for (Seat *seat = world->view.seats; seat < world->view.seats + SEATS_MAX; seat++) {
        if (seat_is_playing(seat)) {
            pay(seat, share);
            record->gold = amount_add(record->gold, share);
        }
    }
}

void economy_reward_waves(World *world) {
    const Rules *rules = &world->content->rules;
    Ledger *ledger = &world->hidden.ledger;
    while (ledger->rewarded_wave < world->view.match.wave) {
        int32_t reward = rules->wave_reward + rules->wave_reward_step * ledger->rewarded_wave;
        economy_earn(world, reward, ++ledger->rewarded_wave);
    }
}

void economy_welcome(World *world, int32_t seat, bool is_new_seat) {
    Seat *newcomer = &world->view.seats[seat];
    int64_t income = scaled(world, world->hidden.ledger.income);
    int64_t unpaid = income / (PERCENT * PERCENT);
    int32_t best_earned = 0;
    for (int32_t other = 0; other < SEATS_MAX; other++) {
        unpaid -= world->view.seats[other].earned;
        best_earned = max32(best_earned, world->view.seats[other].earned);
    }
    int32_t owed = max32(0, min32(best_earned, share_of(world, income)) - newcomer->earned);
    if (is_new_seat) {
        pay(newcomer, owed);
        int32_t starting = share_of(world, scaled(world, world->content->rules.gold));
        newcomer->gold = amount_add(newcomer->gold, starting);
    } else {
        // The others had this seat's share meanwhile, and leaving must not make gold.
        pay(newcomer, clamp32(unpaid, 0, owed));
    }
}

void economy_gift(World *world, const Order *order) {
    Seat *receiver = &world->view.seats[order->command.other];
    int32_t gold = min32(order->command.value, INT32_MAX - receiver->gold);
    world->view.seats[order->seat].gold -= gold;
    receiver->gold += gold;
}
