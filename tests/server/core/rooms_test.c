// Finding, entering and leaving rooms.
#include "common/base/text.h"
#include "server/core/joining.h"
#include "tests/server/core/harness.h"

SUITE(rooms);

enum {
    GUESSES_AT_ONCE = 10,
    GUESSES_A_MINUTE = 6,
};

Test(rooms, the_list_has_public_rooms_with_lobbies_first) {
    VirtualWorld *world = harness_open();
    harness_battle(world, "busy", SEATS_MAX, 1);
    harness_join(world, JOIN_SPECTATE, "busy");
    harness_join(world, JOIN_CREATE_PRIVATE, "");
    harness_join(world, JOIN_CREATE, "waiting");
    VirtualClient *visitor = harness_connect(world, "");
    harness_request(visitor, (Request){.kind = REQUEST_LIST});
    cr_assert(visitor->rooms.count == 2 && visitor->heard[MESSAGE_ROOMS_END] == 1);
    const RoomListing *rooms = visitor->rooms.items;
    cr_assert_str_eq(rooms[0].name, "waiting");
    cr_assert(rooms[0].open && rooms[0].players == 1 && rooms[0].phase == PHASE_LOBBY);
    cr_assert_str_eq(rooms[1].name, "busy");
    cr_assert_str_eq(rooms[1].map, "Lane");
    cr_assert(!rooms[1].open && rooms[1].players == SEATS_MAX && rooms[1].spectators == 1);
}

Test(rooms, each_intent_does_only_what_it_says) {
    VirtualWorld *world = harness_open();
    assert_closed(harness_join(world, JOIN_EXISTING, ROOM), CLOSE_NO_SUCH_ROOM);
    assert_closed(harness_join(world, JOIN_SPECTATE, ROOM), CLOSE_NO_SUCH_ROOM);
    assert_closed(harness_join(world, JOIN_RETURN, ROOM), CLOSE_MATCH_OVER);
    cr_assert_eq(harness_join(world, JOIN_CREATE, ROOM)->viewer.welcome.seat, 0);
    assert_closed(harness_join(world, JOIN_CREATE, ROOM), CLOSE_ROOM_EXISTS);
    cr_assert_eq(harness_join(world, JOIN_EXISTING, ROOM)->viewer.welcome.seat, 1);
    const char *given = harness_join(world, JOIN_CREATE, "")->viewer.welcome.room;
    cr_assert_eq(harness_join(world, JOIN_EXISTING, given)->viewer.welcome.seat, 1);
    world->lobby.draining = true;
    assert_closed(harness_join(world, JOIN_OPEN, "another"), CLOSE_DRAINING);
    cr_assert_eq(harness_join(world, JOIN_OPEN, ROOM)->viewer.welcome.seat, 2);
}

Test(rooms, quick_join_takes_the_fullest_public_lobby) {
    VirtualWorld *world = harness_open();
    harness_battle(world, "begun", 3, 1);
    const char *invite = harness_join(world, JOIN_CREATE_PRIVATE, "")->viewer.welcome.invite;
    harness_join(world, JOIN_OPEN, invite);
    harness_join(world, JOIN_OPEN, invite);
    const VirtualClient *first = harness_join(world, JOIN_QUICK, "");
    cr_assert_eq(first->viewer.welcome.seat, 0);
    harness_join(world, JOIN_OPEN, ROOM);
    harness_join(world, JOIN_OPEN, ROOM);
    cr_assert_str_eq(harness_join(world, JOIN_QUICK, "")->viewer.welcome.room, ROOM);
    cr_assert_str_eq(harness_join(world, JOIN_QUICK, "")->viewer.welcome.room, ROOM);
    cr_assert_eq(virtual_room_of(harness_join(world, JOIN_QUICK, "")), virtual_room_of(first));
}

Test(rooms, a_private_one_opens_only_to_its_invite) {
    VirtualWorld *world = harness_open();
    Welcome welcome = harness_join(world, JOIN_CREATE_PRIVATE, "")->viewer.welcome;
    harness_restart(world);
    assert_closed(harness_join(world, JOIN_EXISTING, welcome.room), CLOSE_NO_SUCH_ROOM);
    assert_closed(harness_join(world, JOIN_OPEN, "#00000-00000"), CLOSE_NO_SUCH_ROOM);
    for (char *letter = welcome.invite; *letter; letter++) {
        *letter = (char)(*letter >= 'A' ? *letter - 'A' + 'a' : *letter);
    }
    cr_assert_str_eq(harness_join(world, JOIN_OPEN, welcome.invite)->viewer.welcome.match,
                     welcome.match);
}

Test(rooms, guesses_at_an_invite_are_throttled) {
    VirtualWorld *world = harness_open();
    VirtualClient *host = harness_join(world, JOIN_CREATE_PRIVATE, "");
    VirtualClient *guesser = virtual_client_create(world, "");
    guesser->origin = host->origin;
    for (int32_t i = 0; i < GUESSES_AT_ONCE; i++) {
        assert_closed(harness_enter(guesser, JOIN_OPEN, "#00000-00000"), CLOSE_NO_SUCH_ROOM);
        guesser->viewer.wants_room = false;
    }
    assert_closed(harness_enter(guesser, JOIN_OPEN, host->viewer.welcome.invite), CLOSE_THROTTLED);
    // Neither a player who has a seat nor another address is held up by it.
    virtual_client_connect(host);
    assert_in_room(harness_join(world, JOIN_OPEN, host->viewer.welcome.invite));
    assert_in_room(host);
    virtual_run(world, SECONDS(60 / GUESSES_A_MINUTE));
    assert_in_room(guesser);
}

Test(rooms, a_password_is_needed_and_guesses_are_throttled) {
    VirtualWorld *world = harness_open();
    TEXT_COPY(world->lobby.settings.password, "sesame");
    assert_closed(harness_connect(world, ""), CLOSE_PASSWORD);
    assert_closed(harness_connect(world, "sesame!"), CLOSE_PASSWORD);
    VirtualClient *guesser = virtual_client_create(world, "sesam");
    for (int32_t i = 0; i <= GUESSES_AT_ONCE; i++) {
        virtual_client_connect(guesser);
        harness_settle(world);
        assert_closed(guesser, i < GUESSES_AT_ONCE ? CLOSE_PASSWORD : CLOSE_THROTTLED);
    }
    TEXT_COPY(guesser->viewer.password, "sesame");
    assert_closed(harness_enter(guesser, JOIN_OPEN, ROOM), CLOSE_THROTTLED);
    assert_in_room(harness_enter(harness_connect(world, "sesame"), JOIN_OPEN, ROOM));
}

Test(rooms, a_spectator_changes_nothing) {
    VirtualWorld *world = harness_open();
    VirtualClient *host = harness_join(world, JOIN_OPEN, ROOM);
    VirtualClient *spectator = harness_join(world, JOIN_SPECTATE, ROOM);
    Hash before = world_hash(harness_world(host));
    cr_assert_not(viewer_command(&spectator->viewer, (Command){.kind = COMMAND_START}));
    harness_request(spectator, (Request){REQUEST_CHOOSE_MAP, .map = 1});
    harness_request(spectator, (Request){REQUEST_KICK, .seat = 0});
    harness_request(spectator, (Request){REQUEST_CHAT, .chat = "boo"});
    harness_request(spectator, (Request){.kind = REQUEST_CURSOR});
    harness_request(spectator, (Request){.kind = REQUEST_PING});
    harness_request(spectator, (Request){REQUEST_COMMAND, .command = {1, {.kind = COMMAND_START}}});
    cr_assert_eq(world->lobby.counters.answers[REFUSAL_NOT_SEATED], 1);
    cr_assert_eq(world_hash(harness_world(host)), before);
    cr_assert_eq(host->heard[MESSAGE_CHAT] + host->heard[MESSAGE_CURSOR] +
                     host->heard[MESSAGE_PING] + host->viewer.map_index,
                 0);
}

Test(rooms, a_player_cannot_give_the_servers_orders) {
    VirtualClient *ann = harness_join(harness_open(), JOIN_OPEN, ROOM);
    for (CommandKind kind = 0; kind < COMMAND_READY; kind++) {
        cr_assert_eq(harness_command(ann, (Command){.kind = kind}), REFUSAL_INVALID);
    }
    cr_assert_eq(harness_command(ann, (Command){.kind = COMMAND_COUNT}), REFUSAL_INVALID);
}

Test(rooms, only_the_host_chooses_the_map_and_only_in_the_lobby) {
    VirtualWorld *world = harness_open();
    VirtualClient *host = harness_join(world, JOIN_OPEN, ROOM);
    VirtualClient *guest = harness_join(world, JOIN_OPEN, ROOM);
    harness_request(guest, (Request){REQUEST_CHOOSE_MAP, .map = 1});
    harness_request(host, (Request){REQUEST_CHOOSE_MAP, .map = SMALL_MAPS});
    cr_assert_eq(guest->viewer.map_index, 0);
    harness_request(host, (Request){REQUEST_CHOOSE_MAP, .map = 1});
    cr_assert(guest->viewer.map_index == 1 && virtual_is_current(guest));
    harness_command(host, (Command){.kind = COMMAND_START});
    harness_request(host, (Request){REQUEST_CHOOSE_MAP, .map = 0});
    cr_assert_str_eq(guest->viewer.content->map.name, "Bend");
}

Test(rooms, only_the_host_kicks_and_the_kicked_stay_out) {
    VirtualWorld *world = harness_open();
    VirtualClient *host = harness_battle(world, ROOM, 2, 1);
    VirtualClient *guest = world->clients.items[1];
    harness_request(guest, (Request){REQUEST_KICK, .seat = 0});
    harness_request(host, (Request){REQUEST_KICK, .seat = 0});
    assert_in_room(host);
    harness_request(host, (Request){REQUEST_KICK, .seat = 1});
    assert_closed(guest, CLOSE_KICKED);
    cr_assert_eq(host->viewer.view.seats[1].status, SEAT_LEFT);

    VirtualClient *same_token = virtual_client_create(world, "");
    same_token->token = guest->token;
    assert_closed(harness_enter(same_token, JOIN_OPEN, ROOM), CLOSE_KICKED);
    VirtualClient *same_address = virtual_client_create(world, "");
    same_address->origin = guest->origin;
    assert_closed(harness_enter(same_address, JOIN_SPECTATE, ROOM), CLOSE_KICKED);
    cr_assert_eq(harness_finish(host), VERDICT_SAME);
}

Test(rooms, an_empty_one_stands_still_then_sleeps_and_wakes_for_its_player) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 2);
    virtual_client_drop(ann, SECONDS(1000));
    harness_settle(world);
    Hash hash = world_hash(harness_world(ann));
    int32_t tick = harness_world(ann)->view.tick;
    virtual_run(world, (uint64_t)LOBBY_DEFAULTS.sleep_ms - SECONDS(1));
    cr_assert_eq(world_hash(harness_world(ann)), hash);
    cr_assert_eq(lanes_due_ms(&world->lobby.lanes), UINT64_MAX);
    virtual_run(world, SECONDS(2));
    cr_assert_eq(world->lobby.games.count, 0);

    size_t journal_bytes = harness_files(ann)->journal.count;
    harness_restart(world);
    assert_closed(harness_join(world, JOIN_RETURN, ROOM), CLOSE_SEAT_LOST);
    cr_assert(world->lobby.games.count == 0 && harness_files(ann)->journal.count == journal_bytes);
    RUN_UNTIL(world, ann->viewer.in_room);
    cr_assert_eq(ann->viewer.view.tick, tick);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

static VirtualClient *fetch(VirtualWorld *world, const char *match, Token token, uint64_t offset) {
    VirtualClient *client = harness_connect(world, "");
    Request request = {REQUEST_REPLAY, .replay = {.token = token, .offset = offset}};
    TEXT_COPY(request.replay.match, match);
    harness_request(client, request);
    return client;
}

Test(rooms, a_replay_is_given_only_to_those_who_played) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, SEATS_MAX, 1);
    VirtualClient *leaver = world->clients.items[1];
    VirtualClient *spectator = harness_join(world, JOIN_SPECTATE, ROOM);
    harness_leave(leaver);
    harness_join(world, JOIN_OPEN, ROOM)->plays = true;
    harness_finish(ann);
    const char *match = ann->viewer.welcome.match;
    Bytes file = buffer_bytes(&harness_files(ann)->replay);
    cr_assert(bytes_equal(buffer_bytes(&fetch(world, match, ann->token, 0)->replay), file));
    const VirtualClient *rest = fetch(world, match, leaver->token, 100);
    cr_assert(bytes_equal(buffer_bytes(&rest->replay), bytes_from(file, 100)));
    cr_assert_eq(rest->replay_size, file.size);

    assert_closed(fetch(world, match, spectator->token, 0), CLOSE_NO_SUCH_REPLAY);
    assert_closed(fetch(world, match, (Token){0}, 0), CLOSE_NO_SUCH_REPLAY);
    assert_closed(fetch(world, match, ann->token, file.size + 1), CLOSE_NO_SUCH_REPLAY);
    assert_closed(fetch(world, "../keys/0123abcd", ann->token, 0), CLOSE_NO_SUCH_REPLAY);
}
