// The match's clock, and what viewers are sent and when.
#include "server/core/audience.h"
#include "tests/server/core/harness.h"

SUITE(clock);

// The ticks that are due are played at a room's turn, or before anything looks at it.
static int32_t tick_now(const VirtualClient *client) {
    client->world->lobby.now_ms = client->world->now_ms;
    game_catch_up(virtual_room_of(client)->game);
    return harness_world(client)->view.tick;
}

Test(clock, an_hour_is_108000_ticks_at_any_snapshot_rate) {
    static const int32_t RATES[] = {0, 1, 13, 30};
    VirtualWorld *world = harness_open();
    for (size_t i = 0; i < COUNT_OF(RATES); i++) {
        world->settings.snapshot_rate = RATES[i];
        harness_restart(world);
        VirtualClient *client = harness_start(world, "");
        int32_t before = tick_now(client);
        virtual_run(world, SECONDS(3600));
        cr_assert_eq(tick_now(client) - before, 108000, "at rate %d", RATES[i]);
        cr_assert(virtual_is_current(client));
        harness_command(client, (Command){COMMAND_RESIGN, .value = true});
        harness_leave(client);
    }
}

Test(clock, a_short_stall_is_made_up_for_and_a_long_one_only_in_part) {
    VirtualWorld *world = harness_open();
    VirtualClient *client = harness_start(world, ROOM);
    int32_t before = tick_now(client);
    world->stalled_until_ms = world->now_ms + SECONDS(1);
    virtual_run(world, SECONDS(1));
    cr_assert_eq(tick_now(client) - before, TICKS_PER_SECOND);

    before = tick_now(client);
    world->stalled_until_ms = world->now_ms + SECONDS(8);
    virtual_run(world, SECONDS(9));
    cr_assert_eq(tick_now(client) - before, CATCH_UP_TICKS_MAX + TICKS_PER_SECOND);
    cr_assert_eq(client->heard[MESSAGE_WELCOME], 1);
}

Test(clock, nothing_is_sent_when_nothing_changes) {
    VirtualWorld *world = harness_open();
    VirtualClient *waiting = harness_join(world, JOIN_OPEN, "lobby");
    VirtualClient *paused = harness_battle(world, ROOM, 1, 1);
    harness_command(paused, (Command){.kind = COMMAND_PAUSE});
    paused->plays = false;
    virtual_run(world, SECONDS(5));
    uint64_t sends = world->lobby.counters.sends;
    uint64_t bytes = world->lobby.counters.bytes_sent;
    virtual_run(world, SECONDS(60));

    // All that goes out is the answers to viewers who ask whether the server is still there.
    Buffer frame = {0};
    message_write(&(Message){.kind = MESSAGE_ALIVE}, &frame);
    sends = world->lobby.counters.sends - sends;
    cr_assert_eq(world->lobby.counters.bytes_sent - bytes, sends * frame.count);
    cr_assert_leq(sends, 2 * 60 / 3);
    cr_assert_eq(waiting->heard[MESSAGE_WELCOME] + paused->heard[MESSAGE_WELCOME], 2);
    ARRAY_FREE(&frame);
}

Test(clock, a_battle_is_sent_at_the_snapshot_rate) {
    VirtualWorld *world = harness_open();
    world->settings.snapshot_rate = 20;
    harness_restart(world);
    VirtualClient *player = harness_battle(world, ROOM, 1, 4);
    player->plays = false;
    harness_settle(world);
    uint64_t sends = world->lobby.counters.sends;
    virtual_run(world, SECONDS(2));
    cr_assert_eq(world->lobby.counters.sends - sends, 40);
    cr_assert_eq(player->viewer.welcome.write_interval_ms, 50);
}

Test(clock, a_lagging_viewer_gets_nothing_and_then_a_full_snapshot) {
    VirtualWorld *world = harness_open();
    VirtualClient *player = harness_battle(world, ROOM, 1, 1);
    VirtualClient *slow = harness_join(world, JOIN_SPECTATE, ROOM);
    Pipe *unread = &slow->link->down;
    unread->held_until_ms = world->now_ms + SECONDS(9) + VIRTUAL_STEP_MS;
    virtual_run(world, (uint64_t)LOBBY_DEFAULTS.lag_ms - SECONDS(1));
    cr_assert_eq(world->lobby.counters.viewers_lagged, 0);
    virtual_run(world, SECONDS(3));
    cr_assert_eq(world->lobby.counters.viewers_lagged, 1);

    size_t queued = unread->bytes.count;
    int32_t tick = player->viewer.view.tick;
    virtual_run(world, SECONDS(2));
    // It is only told, in six bytes at a time, that the server is still there.
    cr_assert_leq(unread->bytes.count - queued, 2 * 6);
    cr_assert_gt(player->viewer.view.tick, tick + 3 * TICKS_PER_SECOND / 2);

    RUN_UNTIL(world, slow->heard[MESSAGE_FULL] == 2);
    RUN_UNTIL(world, virtual_is_current(slow));
    cr_assert_eq(slow->heard[MESSAGE_WELCOME], 1);
    cr_assert_eq(player->heard[MESSAGE_FULL], 1);
    cr_assert_eq(harness_finish(player), VERDICT_SAME);
}

Test(clock, a_viewer_with_too_much_unread_lags_however_soon) {
    VirtualWorld *world = harness_open();
    world->lobby.settings.chats_per_second = 1000;
    world->lobby.settings.max_speed = 300;
    VirtualClient *talker = harness_join(world, JOIN_OPEN, ROOM);
    VirtualClient *slow = harness_join(world, JOIN_OPEN, ROOM);
    harness_command(talker, (Command){COMMAND_SPEED, .value = 300});
    slow->link->down.held_until_ms = NEVER_MS;
    Request chat = {.kind = REQUEST_CHAT};
    for (size_t i = 0; i < CHAT_LETTERS_MAX; i++) {
        memcpy(chat.chat + 4 * i, "🐉", sizeof "🐉");
    }
    for (int32_t round = 0; round < 15; round++) {
        harness_flood(talker, chat, 500);
    }
    size_t queued = slow->link->down.bytes.count;
    cr_assert(queued > UNACKNOWLEDGED_BYTES_MAX - 1000 &&
              queued < UNACKNOWLEDGED_BYTES_MAX * 9 / 8);
    cr_assert_eq(talker->heard[MESSAGE_CHAT], 15 * 500);
}
