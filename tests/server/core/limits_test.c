// Each limit, at its value and past it, and frames that make no sense.
#include "common/base/text.h"
#include "tests/server/core/harness.h"

SUITE(limits);

// As documented, and not taken from the code under test.
enum {
    ALLIES_IN_A_MATCH = 4096,
    BURST_SECONDS = 5,
    FRAMES_PER_SECOND = 200,
    MAP_CHANGES_PER_SECOND = 6,
    PLAYERS_REMEMBERED = 64,
    REPLAY_BYTES_QUEUED_MAX = 256 * 1024,
};

static const OriginName NEIGHBOURS = {.text = "203.0.113.9"};
static const OriginName LOOPBACK = {"127.0.0.1", true};

static VirtualClient *open_from(VirtualWorld *world, OriginName origin, const char *room) {
    VirtualClient *client = virtual_client_create(world, "");
    client->origin = origin;
    if (room) {
        return harness_enter(client, JOIN_CREATE, room);
    }
    virtual_client_connect(client);
    harness_settle(world);
    return client;
}

Test(limits, connections) {
    VirtualWorld *world = harness_open();
    world->lobby.settings.connections_max = 2;
    VirtualClient *first = harness_connect(world, "");
    cr_assert(harness_connect(world, "")->viewer.connected);
    assert_closed(harness_connect(world, ""), CLOSE_SERVER_FULL);
    harness_leave(first);
    cr_assert(harness_connect(world, "")->viewer.connected);
}

// Returns the first client to be refused.
static VirtualClient *exhaust(VirtualWorld *world, OriginName origin, const char *room,
                              int32_t limit) {
    for (int32_t i = 0; i < limit; i++) {
        cr_assert(open_from(world, origin, room)->viewer.connected);
    }
    return open_from(world, origin, room);
}

static void check_address_limit(const char *room, int32_t limit, CloseReason reason) {
    VirtualWorld *world = harness_open();
    assert_closed(exhaust(world, NEIGHBOURS, room, limit), reason);
    harness_leave(world->clients.items[0]);
    cr_assert(open_from(world, NEIGHBOURS, room)->viewer.connected);
    cr_assert(exhaust(world, LOOPBACK, room, limit)->viewer.connected);
    world->lobby.settings.limit_loopback = true;
    assert_closed(open_from(world, LOOPBACK, room), reason);
}

Test(limits, connections_from_one_address) {
    check_address_limit(NULL, LOBBY_DEFAULTS.address_connections_max, CLOSE_TOO_MANY_CONNECTIONS);
}

Test(limits, rooms_from_one_address) {
    check_address_limit("", LOBBY_DEFAULTS.address_rooms_max, CLOSE_TOO_MANY_ROOMS);
}

Test(limits, rooms_in_memory) {
    VirtualWorld *world = harness_open();
    world->lobby.settings.rooms_max = 2;
    assert_closed(exhaust(world, LOOPBACK, "", 2), CLOSE_SERVER_FULL);
    assert_in_room(harness_join(world, JOIN_QUICK, ""));
}

Test(limits, waking_a_room_counts_as_opening_one) {
    VirtualWorld *world = harness_open();
    LobbySettings *settings = &world->lobby.settings;
    VirtualClient *ann = harness_start(world, ROOM);
    harness_leave(ann);
    RUN_UNTIL(world, world->lobby.games.count == 0);
    open_from(world, NEIGHBOURS, "other");
    VirtualClient *again = virtual_client_create(world, "");
    again->token = ann->token;
    again->origin = NEIGHBOURS;
    settings->address_rooms_max = 1;
    assert_closed(harness_enter(again, JOIN_RETURN, ROOM), CLOSE_TOO_MANY_ROOMS);
    settings->address_rooms_max = 2;
    settings->rooms_max = 1;
    assert_closed(harness_enter(again, JOIN_RETURN, ROOM), CLOSE_SERVER_FULL);
    settings->rooms_max = 3;
    again->viewer.wants_room = false;
    assert_in_room(harness_enter(again, JOIN_RETURN, ROOM));
    assert_closed(open_from(world, NEIGHBOURS, "third"), CLOSE_TOO_MANY_ROOMS);
}

Test(limits, rooms_listed) {
    VirtualWorld *world = harness_open();
    for (int32_t i = 0; i <= ROOMS_LISTED_MAX; i++) {
        virtual_client_join(virtual_client_create(world, ""), JOIN_CREATE, "", "Ann");
    }
    VirtualClient *visitor = harness_connect(world, "");
    harness_request(visitor, (Request){.kind = REQUEST_LIST});
    cr_assert_eq(visitor->rooms.count, ROOMS_LISTED_MAX);
}

Test(limits, spectators) {
    VirtualWorld *world = harness_open();
    world->lobby.settings.spectators_max = 2;
    harness_join(world, JOIN_OPEN, ROOM);
    harness_join(world, JOIN_SPECTATE, ROOM);
    assert_in_room(harness_join(world, JOIN_SPECTATE, ROOM));
    assert_closed(harness_join(world, JOIN_SPECTATE, ROOM), CLOSE_ROOM_FULL);
    assert_in_room(harness_join(world, JOIN_OPEN, ROOM));
}

Test(limits, speed) {
    VirtualClient *ann = harness_join(harness_open(), JOIN_OPEN, ROOM);
    int32_t most = LOBBY_DEFAULTS.max_speed;
    cr_assert_eq(harness_command(ann, (Command){COMMAND_SPEED, .value = most}), REFUSAL_NONE);
    cr_assert_eq(harness_command(ann, (Command){COMMAND_SPEED, .value = most + 1}),
                 REFUSAL_TOO_FAST);
}

// An archer stands on each site of the first 64 rows, but for the one at 0 0.
static Content *crowded_content(const Content *small) {
    Buffer map = {0};
    for (int32_t site = 1; site < ALLIES_IN_A_MATCH; site++) {
        buffer_printf(&map, "ally = archer %d %d\n", site % 64, site / 64);
    }
    for (int32_t cell = 0; cell < 66 * 64 - 1; cell++) {
        buffer_printf(&map, "%d%s", cell < 65 * 64 ? 2 : 1, cell % 64 == 63 ? "\n" : "");
    }
    buffer_printf(&map, "4\n");
    Errors errors = {0};
    Content *content =
        content_read_texts(buffer_bytes(&small->units_text), buffer_bytes(&small->waves_text),
                           buffer_bytes(&map), &errors);
    assert_no_errors(&errors);
    ARRAY_FREE(&map);
    return content;
}

Test(limits, allies) {
    VirtualWorld *world = harness_open();
    Content *crowded = crowded_content(world->maps[0]);
    content_release(world->maps[0]);
    world->maps[0] = crowded;
    harness_restart(world);
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    harness_command(ann, (Command){.kind = COMMAND_START});
    Command one_more = {COMMAND_BUILD, .cell = {0, 64}};
    cr_assert_eq(harness_command(ann, (Command){.kind = COMMAND_BUILD}), REFUSAL_NONE);
    cr_assert_eq(harness_command(ann, one_more), REFUSAL_TOO_MANY_ALLIES);
    cr_assert_eq(harness_command(ann, (Command){COMMAND_SELL, .cell = {9, 9}}), REFUSAL_NONE);
    cr_assert_eq(harness_command(ann, one_more), REFUSAL_NONE);
}

static int32_t commands_taken_of(VirtualClient *client, int32_t count) {
    const uint64_t *answers = client->world->lobby.counters.answers;
    uint64_t taken = answers[REFUSAL_NONE];
    for (int32_t i = 1; i < count; i++) {
        viewer_command(&client->viewer, (Command){.kind = COMMAND_READY});
    }
    cr_assert_eq(harness_command(client, (Command){.kind = COMMAND_READY}), REFUSAL_TOO_OFTEN);
    return (int32_t)(answers[REFUSAL_NONE] - taken);
}

Test(limits, commands) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    int32_t rate = LOBBY_DEFAULTS.commands_per_second;
    cr_assert_eq(commands_taken_of(ann, 200), BURST_SECONDS * rate);
    virtual_run(world, SECONDS(1) - VIRTUAL_STEP_MS);
    cr_assert_eq(commands_taken_of(ann, 200), rate);
    assert_in_room(ann);
}

Test(limits, chat_and_pings) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    int32_t burst = BURST_SECONDS * LOBBY_DEFAULTS.chats_per_second;
    harness_flood(ann, (Request){REQUEST_CHAT, .chat = "hi"}, burst + 1);
    cr_assert_eq(ann->heard[MESSAGE_CHAT], burst);
    cr_assert_eq(ann->notices[NOTICE_CHAT_TOO_OFTEN], 1);
    virtual_run(world, SECONDS(1));
    harness_flood(ann, (Request){.kind = REQUEST_PING}, burst);
    cr_assert_eq(ann->heard[MESSAGE_PING], LOBBY_DEFAULTS.chats_per_second);
}

Test(limits, the_length_of_chat) {
    VirtualClient *ann = harness_join(harness_open(), JOIN_OPEN, ROOM);
    Request request = {.kind = REQUEST_CHAT};
    memset(request.chat, 'a', CHAT_LETTERS_MAX);
    harness_request(ann, request);
    cr_assert_str_eq(ann->chat, request.chat);
    request.chat[CHAT_LETTERS_MAX] = 'a';
    harness_request(ann, request);
    assert_closed(ann, CLOSE_TOO_LARGE);
}

Test(limits, lists) {
    VirtualClient *visitor = harness_connect(harness_open(), "");
    harness_flood(visitor, (Request){.kind = REQUEST_LIST}, BURST_SECONDS + 1);
    cr_assert_eq(visitor->heard[MESSAGE_ROOMS_END], BURST_SECONDS);
    assert_closed(visitor, CLOSE_TOO_OFTEN);
}

Test(limits, changes_of_map) {
    VirtualClient *host = harness_join(harness_open(), JOIN_OPEN, ROOM);
    harness_flood(host, (Request){REQUEST_CHOOSE_MAP, .map = 1}, 100);
    cr_assert_eq(host->heard[MESSAGE_FULL], 1 + BURST_SECONDS * MAP_CHANGES_PER_SECOND);
}

Test(limits, frames) {
    VirtualWorld *world = harness_open();
    VirtualClient *at = harness_join(world, JOIN_OPEN, ROOM);
    harness_flood(at, (Request){.kind = REQUEST_CURSOR}, BURST_SECONDS * FRAMES_PER_SECOND);
    cr_assert_eq(at->heard[MESSAGE_CURSOR], 1);
    VirtualClient *past = harness_join(world, JOIN_OPEN, ROOM);
    harness_flood(past, (Request){.kind = REQUEST_CURSOR}, BURST_SECONDS * FRAMES_PER_SECOND + 1);
    assert_closed(past, CLOSE_TOO_OFTEN);
    assert_in_room(at);
}

Test(limits, unread_parts_of_a_replay) {
    VirtualClient *ann = harness_join(harness_open(), JOIN_OPEN, ROOM);
    Request request = {REQUEST_REPLAY, .replay.token = ann->token};
    TEXT_COPY(request.replay.match, ann->viewer.welcome.match);
    ann->link->peer.queued_bytes = REPLAY_BYTES_QUEUED_MAX;
    harness_request(ann, request);
    cr_assert_eq(ann->heard[MESSAGE_REPLAY_PART], 1);
    ann->link->peer.queued_bytes++;
    harness_request(ann, request);
    assert_closed(ann, CLOSE_TOO_OFTEN);
}

// Deadlines are looked at once a sweep.
#define assert_ends_after(world, ms, condition)         \
    virtual_run(world, (uint64_t)(ms)-SECONDS(1));      \
    cr_assert(condition, "it has ended too soon");      \
    virtual_run(world, SECONDS(1) + SWEEP_INTERVAL_MS); \
    cr_assert_not(condition, "it has not ended")

Test(limits, the_wait_for_a_hello_which_a_trickle_does_not_prolong) {
    VirtualWorld *world = harness_open();
    VirtualLink *link = virtual_link_open(world, &NEIGHBOURS);
    buffer_append(&link->up.bytes, (Bytes){(const uint8_t[]){0, 0, 0, 9, 0x93}, 5});
    link->up.held_until_ms = world->now_ms + SECONDS(5);
    assert_ends_after(world, LOBBY_DEFAULTS.hello_ms, link->peer.state == PEER_NEW);
    cr_assert_eq(world->lobby.counters.closes[CLOSE_TOO_SLOW], 1);
}

Test(limits, silence) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    virtual_link_sever(ann->link);
    virtual_client_drop(ann, NEVER_MS);
    assert_ends_after(world, LOBBY_DEFAULTS.silence_ms, world->lobby.peers.count == 1);
    cr_assert_eq(harness_world(ann)->view.seats[0].status, SEAT_AWAY);
}

Test(limits, how_long_a_seat_is_held) {
    VirtualWorld *world = harness_open();
    VirtualClient *host = harness_join(world, JOIN_OPEN, ROOM);
    const Seat *seat = &host->viewer.view.seats[1];
    virtual_client_drop(harness_join(world, JOIN_OPEN, ROOM), NEVER_MS);
    assert_ends_after(world, LOBBY_DEFAULTS.grace_ms, seat->status == SEAT_AWAY);
    virtual_client_drop(harness_join(world, JOIN_OPEN, ROOM), NEVER_MS);
    harness_command(host, (Command){.kind = COMMAND_START});
    assert_ends_after(world, LOBBY_DEFAULTS.seat_hold_ms, seat->status == SEAT_AWAY);
}

Test(limits, how_long_an_empty_lobby_is_kept) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    virtual_client_drop(ann, NEVER_MS);
    assert_ends_after(world, LOBBY_DEFAULTS.grace_ms + VIRTUAL_STEP_MS, virtual_room_of(ann));
    cr_assert_eq(harness_files(ann)->journal.count + harness_files(ann)->keys.count, 0);
}

static void send_body(VirtualClient *client, Bytes body) {
    size_t start = frame_begin(&client->viewer.outbox);
    buffer_append(&client->viewer.outbox, body);
    frame_end(&client->viewer.outbox, start);
    harness_settle(client->world);
}

Test(limits, the_size_of_a_frame) {
    VirtualClient *visitor = harness_connect(harness_open(), "");
    // A list request with one field more than is known: a bin of 2043 bytes.
    uint8_t body[CLIENT_FRAME_BYTES_MAX + 1] = {0x92, REQUEST_LIST, 0xC5, 0x07, 0xFB};
    send_body(visitor, (Bytes){body, CLIENT_FRAME_BYTES_MAX});
    cr_assert_eq(visitor->heard[MESSAGE_ROOMS_END], 1);
    body[4]++;
    send_body(visitor, (Bytes){body, sizeof body});
    assert_closed(visitor, CLOSE_TOO_LARGE);
}

Test(limits, a_malformed_frame_closes_only_its_sender) {
    static const char *const BODIES[] = {
        "",
        "\xC1",                             // No msgpack value starts so.
        "\x91\x7F",                         // No such request.
        "\x92\x0A\x04",                     // No such seat.
        "\x92\x07\xA1\xFF",                 // Not UTF-8.
        "\xDD\x7F\xFF\xFF\xFF",             // Two billion elements.
        "\x91\x01",                         // A list, from within a room.
        "\x93\x04\xCE\x7F\x01\x01\x01\xC2", // More is acknowledged than was sent.
    };
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_battle(world, ROOM, 1, 1);
    VirtualClient *sender = virtual_client_create(world, "");
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        sender->viewer.wants_room = false;
        assert_in_room(harness_enter(sender, JOIN_OPEN, ROOM));
        send_body(sender, bytes_of_text(BODIES[i]));
        assert_closed(sender, CLOSE_MALFORMED);
    }
    cr_assert_eq(ann->heard[MESSAGE_WELCOME], 1);
    cr_assert_eq(harness_finish(ann), VERDICT_SAME);
}

Test(limits, another_version_is_told_both) {
    VirtualWorld *world = harness_open();
    VirtualClient *client = virtual_client_create(world, "");
    virtual_client_connect(client);
    client->viewer.outbox.count = 0;
    harness_request(client, (Request){REQUEST_HELLO, .hello.version = 99});
    assert_closed(client, CLOSE_VERSION);
    assert_contains(client->viewer.close_text, "protocol 1, and the game 99");
}

Test(limits, the_kicked_and_the_former_players_that_a_room_remembers) {
    VirtualWorld *world = harness_open();
    VirtualClient *host = harness_join(world, JOIN_OPEN, ROOM);
    for (int32_t i = 0; i < PLAYERS_REMEMBERED + 1; i++) {
        assert_in_room(harness_join(world, JOIN_OPEN, ROOM));
        harness_request(host, (Request){REQUEST_KICK, .seat = 1});
    }
    VirtualClient *first = world->clients.items[1];
    VirtualClient *second = world->clients.items[2];
    const RoomKeys *keys = &lobby_find_room(&world->lobby, ROOM)->keys;
    cr_assert(room_keys_has_played(keys, &second->token) &&
              !room_keys_has_played(keys, &first->token));
    VirtualClient *again = virtual_client_create(world, "");
    again->token = second->token;
    assert_closed(harness_enter(again, JOIN_OPEN, ROOM), CLOSE_KICKED);
    again = virtual_client_create(world, "");
    again->token = first->token;
    assert_in_room(harness_enter(again, JOIN_OPEN, ROOM));
}
