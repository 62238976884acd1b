// Keeping a seat across connections, and the names in it.
#include "common/base/text.h"
#include "tests/server/core/harness.h"

SUITE(seats);

Test(seats, a_full_room_is_rejoined_at_once_over_a_half_open_connection) {
    VirtualWorld *world = harness_open();
    harness_battle(world, ROOM, SEATS_MAX, 1);
    assert_closed(harness_join(world, JOIN_OPEN, ROOM), CLOSE_ROOM_FULL);
    VirtualClient *third = world->clients.items[2];
    virtual_client_connect(third);
    cr_assert_eq(world->lobby.peers.count, SEATS_MAX + 1);
    harness_settle(world);
    assert_in_room(third);
    cr_assert_eq(third->viewer.welcome.seat, 2);
    cr_assert_eq(world->lobby.peers.count, SEATS_MAX);
    cr_assert_eq(harness_finish(third), VERDICT_SAME);
}

Test(seats, a_join_that_was_overtaken_does_not_unseat_its_player) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    virtual_client_connect(ann);
    virtual_client_step(ann);
    VirtualLink *overtaken = ann->link;
    virtual_client_connect(ann);
    overtaken->up.held_until_ms = world->now_ms + SECONDS(1);
    virtual_run(world, SECONDS(2));
    assert_in_room(ann);
}

Test(seats, a_second_window_takes_the_seat_though_it_connected_first) {
    VirtualWorld *world = harness_open();
    VirtualClient *second = harness_connect(world, "");
    VirtualClient *first = harness_join(world, JOIN_OPEN, ROOM);
    virtual_run(world, SECONDS(2));
    second->token = first->token;
    assert_in_room(harness_enter(second, JOIN_OPEN, ROOM));
    assert_closed(first, CLOSE_REPLACED);
}

// The server takes the command, and the answer is lost with the connection.
static void give_unanswered(VirtualClient *client, Command command, uint64_t away_ms) {
    client->link->down.held_until_ms = NEVER_MS;
    viewer_command(&client->viewer, command);
    harness_settle(client->world);
    virtual_client_drop(client, away_ms);
}

Test(seats, a_resend_is_not_taken_twice_even_by_the_next_server) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    give_unanswered(ann, (Command){.kind = COMMAND_ADD_BOT}, SECONDS(1));
    virtual_kill(world);
    virtual_start(world);
    RUN_UNTIL(world, ann->answers.count == 1);
    cr_assert_eq(ann->answers.items[0].refusal, REFUSAL_REPEATED);
    cr_assert_eq(view_player_count(&ann->viewer.view), 2);
}

Test(seats, a_resend_is_not_taken_twice_from_another_seat) {
    VirtualWorld *world = harness_open();
    harness_join(world, JOIN_OPEN, ROOM);
    VirtualClient *bob = harness_join(world, JOIN_OPEN, ROOM);
    give_unanswered(bob, (Command){COMMAND_AUTO_START, .value = true}, SECONDS(70));
    virtual_run(world, SECONDS(65));
    cr_assert_eq(harness_join(world, JOIN_OPEN, ROOM)->viewer.welcome.seat, 1);
    virtual_run(world, SECONDS(6));
    cr_assert_eq(bob->viewer.welcome.seat, 2);
    cr_assert_eq(bob->answers.items[0].refusal, REFUSAL_NOT_SEATED);
    cr_assert_eq(world_last_command(harness_world(bob), 2), 0);
}

Test(seats, a_stranger_cannot_return_to_one) {
    VirtualWorld *world = harness_open();
    virtual_client_drop(harness_battle(world, ROOM, 2, 1), NEVER_MS);
    assert_closed(harness_join(world, JOIN_RETURN, ROOM), CLOSE_SEAT_LOST);
    cr_assert_eq(harness_join(world, JOIN_OPEN, ROOM)->viewer.welcome.seat, 2);
    VirtualClient *blank = virtual_client_create(world, "");
    blank->token = (Token){0};
    assert_closed(harness_enter(blank, JOIN_OPEN, ROOM), CLOSE_MALFORMED);
}

Test(seats, in_play_a_bot_keeps_its_seat_until_the_host_removes_it) {
    VirtualWorld *world = harness_open();
    VirtualClient *ann = harness_join(world, JOIN_OPEN, ROOM);
    for (int32_t seat = 1; seat < SEATS_MAX; seat++) {
        harness_command(ann, (Command){.kind = COMMAND_ADD_BOT});
    }
    harness_command(ann, (Command){.kind = COMMAND_START});
    assert_closed(harness_join(world, JOIN_OPEN, ROOM), CLOSE_ROOM_FULL);
    cr_assert_eq(harness_command(ann, (Command){COMMAND_REMOVE_BOT, .other = 2}), REFUSAL_NONE);
    cr_assert_eq(harness_join(world, JOIN_OPEN, ROOM)->viewer.welcome.seat, 2);
}

static VirtualClient *join_as(VirtualWorld *world, const char *room, const char *name) {
    VirtualClient *client = virtual_client_create(world, "");
    virtual_client_join(client, JOIN_OPEN, room, name);
    harness_settle(world);
    return client;
}

static void assert_named(const VirtualClient *client, const char *expected) {
    assert_in_room(client);
    NameText name = name_text(&client->viewer.view.names[client->viewer.welcome.seat]);
    cr_assert_str_eq(name.text, expected);
}

static const char *repeat(Buffer *text, const char *letter, int32_t count, const char *ending) {
    text->count = 0;
    for (int32_t i = 0; i < count; i++) {
        buffer_printf(text, "%s", letter);
    }
    buffer_printf(text, "%s", ending);
    return buffer_text(text);
}

Test(seats, the_longest_names_stay_whole) {
    static const char *const LETTERS[] = {"한", "🐉", "a"};
    VirtualWorld *world = harness_open();
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(LETTERS); i++) {
        const char *name = repeat(&text, LETTERS[i], NAME_LETTERS_MAX, "");
        VirtualClient *first = join_as(world, name, name);
        VirtualClient *twin = join_as(world, name, name);
        harness_restart(world);
        virtual_run(world, SECONDS(1));
        assert_named(first, name);
        cr_assert_str_eq(first->viewer.welcome.room, name);
        assert_named(twin, repeat(&text, LETTERS[i], NAME_LETTERS_MAX - 2, " 2"));
    }
    const char *longer = repeat(&text, "한", NAME_LETTERS_MAX + 1, "");
    assert_closed(join_as(world, ROOM, longer), CLOSE_BAD_NAME);
    assert_closed(join_as(world, longer, "Ann"), CLOSE_BAD_ROOM_NAME);
    ARRAY_FREE(&text);
}

Test(seats, invisible_and_control_characters_never_pass) {
    // Escape, delete, a C1 control, a soft hyphen, a zero-width space and joiner, a right-to-left
    // override, a byte-order mark, the Hangul filler, blank Braille, a tag, and private use.
    static const uint8_t UNSEEN[][5] = {
        {0x1B},
        {0x7F},
        {0xC2, 0x9B},
        {0xC2, 0xAD},
        {0xE2, 0x80, 0x8B},
        {0xE2, 0x80, 0x8D},
        {0xE2, 0x80, 0xAE},
        {0xEF, 0xBB, 0xBF},
        {0xE3, 0x85, 0xA4},
        {0xE2, 0xA0, 0x80},
        {0xF3, 0xA0, 0x81, 0x81},
        {0xEE, 0x80, 0x80},
    };
    VirtualWorld *world = harness_open();
    VirtualClient *ann = join_as(world, "Ann", "Ann");
    for (size_t i = 0; i < COUNT_OF(UNSEEN); i++) {
        const char *unseen = (const char *)UNSEEN[i];
        Request chat = {.kind = REQUEST_CHAT};
        snprintf(chat.chat, sizeof chat.chat, " A%.4snn ", unseen);
        VirtualClient *imitator = join_as(world, chat.chat, chat.chat);
        assert_named(imitator, "Ann 2");
        harness_request(imitator, chat);
        cr_assert_str_eq(ann->chat, "Ann");
        harness_leave(imitator);
        assert_closed(join_as(world, ROOM, unseen), CLOSE_BAD_NAME);
        assert_closed(join_as(world, unseen, "Bob"), CLOSE_BAD_ROOM_NAME);
    }
    assert_named(join_as(world, ROOM, "two\nlines"), "two lines");
}
