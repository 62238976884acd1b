// What one stranger cannot do to other people's matches, or to the disk.
#include "common/base/text.h"
#include "server/core/seating.h"
#include "tests/server/core/harness.h"

SUITE(strangers);

static VirtualClient *another_from(const VirtualClient *client) {
    VirtualClient *other = virtual_client_create(client->world, "");
    other->origin = client->origin;
    return other;
}

Test(strangers, a_match_with_nobody_in_it_is_kept_for_its_players) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_start(world, ROOM);
    virtual_client_hang_up(ann, SECONDS(400));
    harness_settle(world);
    assert_closed(harness_join(world, JOIN_OPEN, ROOM), CLOSE_UNATTENDED);
    RUN_UNTIL(world, world->lobby.games.count == 0);
    assert_closed(harness_join(world, JOIN_OPEN, ROOM), CLOSE_UNATTENDED);
    assert_closed(harness_join(world, JOIN_SPECTATE, ROOM), CLOSE_UNATTENDED);
    cr_assert_eq(world->lobby.games.count, 0);
    RUN_UNTIL(world, ann->viewer.in_room);
    assert_in_room(harness_join(world, JOIN_OPEN, ROOM));
}

Test(strangers, one_who_stands_in_for_the_host_cannot_kick_them) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_start(world, ROOM);
    VirtualClient *bo = harness_join(world, JOIN_OPEN, ROOM);
    virtual_client_hang_up(ann, SECONDS(5));
    harness_settle(world);
    cr_assert_eq(view_host(&bo->viewer.view), 1);
    harness_request(bo, (Request){REQUEST_KICK, .seat = 0});
    virtual_run(world, SECONDS(6));
    assert_in_room(ann);
}

Test(strangers, a_huge_command_number_does_not_spoil_the_seat) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    Command unready = {.kind = COMMAND_READY};
    ann->viewer.last_number = 65536;
    cr_assert_eq(harness_command(ann, unready), REFUSAL_INVALID);
    ann->viewer.last_number = 65535;
    cr_assert_eq(harness_command(ann, unready), REFUSAL_NONE);
}

static int32_t commands_taken(VirtualClient *client, int32_t count) {
    int32_t taken = 0;
    client->answers.count = 0;
    for (int32_t i = 0; i < count; i++) {
        viewer_command(&client->viewer, (Command){.kind = COMMAND_READY});
    }
    RUN_UNTIL(client->world, client->viewer.pending.count == 0);
    ARRAY_EACH (answer, &client->answers) {
        taken += answer->refusal == REFUSAL_NONE;
    }
    return taken;
}

Test(strangers, commands_are_limited_across_connections_and_over_time) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    cr_assert_eq(commands_taken(ann, 150), 150);
    virtual_client_hang_up(ann, 0);
    RUN_UNTIL(world, ann->viewer.in_room);
    cr_assert_lt(commands_taken(ann, 150), 50);
    int32_t taken = 0;
    for (int32_t second = 0; second < 200; second++) {
        virtual_run(world, SECONDS(1));
        taken += commands_taken(ann, 30);
    }
    cr_assert(taken > 3000 && taken < 3000 + 3 * 220, "%d taken", taken);
}

Test(strangers, one_address_opens_rooms_and_connections_only_so_often) {
    VirtualWorld *world = harness_open();
    VirtualClient *first = harness_connect(world, "");
    int32_t opened = 0;
    VirtualClient *client;
    while ((client = harness_enter(another_from(first), JOIN_CREATE, ""))->viewer.in_room) {
        harness_leave(client);
        cr_assert_leq(++opened, 22);
    }
    cr_assert_geq(opened, 20);
    assert_closed(client, CLOSE_TOO_MANY_ROOMS);
    virtual_run(world, SECONDS(60));
    int32_t connected = 0;
    for (; world->lobby.counters.closes[CLOSE_TOO_MANY_CONNECTIONS] == 0; connected++) {
        cr_assert_lt(connected, 250);
        virtual_client_connect(client);
        virtual_run(world, VIRTUAL_STEP_MS);
        virtual_client_hang_up(client, SECONDS(60));
    }
    cr_assert_geq(connected, 200);
}

Test(strangers, one_address_fetches_only_so_much) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_start(world, ROOM);
    Request fetch = {REQUEST_REPLAY, .replay.token = ann->token};
    TEXT_COPY(fetch.replay.match, ann->viewer.welcome.match);
    for (int32_t i = 0; i < 1000 && ann->viewer.connected; i++) {
        viewer_request(&ann->viewer, &fetch);
        viewer_request(&ann->viewer, &fetch);
        virtual_run(world, VIRTUAL_STEP_MS);
    }
    assert_closed(ann, CLOSE_TOO_OFTEN);
    cr_assert_geq(ann->heard[MESSAGE_REPLAY_PART], 1000);
}

Test(strangers, an_invite_without_its_mark_is_still_an_invite) {
    VirtualWorld *world = harness_open();
    Welcome welcome = harness_join(world, JOIN_CREATE_PRIVATE, "")->viewer.welcome;
    cr_assert_str_eq(harness_join(world, JOIN_OPEN, welcome.invite + 1)->viewer.welcome.match,
                     welcome.match);
    welcome.invite[2] = welcome.invite[2] == 'A' ? 'B' : 'A';
    assert_closed(harness_join(world, JOIN_OPEN, welcome.invite + 1), CLOSE_NO_SUCH_ROOM);
    assert_in_room(harness_join(world, JOIN_OPEN, "harry-games"));
}

Test(strangers, a_spectator_who_is_kicked_stays_out) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_start(world, ROOM);
    VirtualClient *watcher = harness_join(world, JOIN_SPECTATE, ROOM);
    seating_expel(virtual_room_of(ann)->game->spectators.items[0], CLOSE_KICKED);
    assert_closed(harness_enter(another_from(watcher), JOIN_SPECTATE, ROOM), CLOSE_KICKED);
}
