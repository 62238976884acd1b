// The viewer, against a server that says whatever the test likes.
#include "common/wire/viewer.h"

#include "tests/support/small_content.h"
#include "tests/support/suite.h"

typedef struct {
    Viewer viewer;
    Content *content;
    Message last; // Only its own members last.
} Recipient;

// Each test is a process of its own.
static Recipient listener;

static void on_event(Viewer *viewer, const ViewerEvent *event) {
    CONTAINER_OF(viewer, Recipient, viewer)->last = *event->message;
}

static void set_up(void) {
    listener.content = small_content(0, NULL);
    viewer_init(&listener.viewer, on_event, "");
    viewer_join(&listener.viewer, &(Join){.intent = JOIN_QUICK});
    viewer_connect(&listener.viewer, 0);
}

static void tear_down(void) {
    viewer_deinit(&listener.viewer);
    content_release(listener.content);
}

SUITE(viewer, .init = set_up, .fini = tear_down);

static bool tell(Message message) {
    Buffer frame = {0};
    message_write(&message, &frame);
    bool connected = viewer_receive(&listener.viewer, buffer_bytes(&frame), 0);
    ARRAY_FREE(&frame);
    return connected;
}

static const Message WELCOME = {MESSAGE_WELCOME, .welcome = {"cove", "", "0123abcd", 0, 0, 1, 100}};

static Message content_message(void) {
    const Content *content = listener.content;
    return (Message){MESSAGE_CONTENT, .content = {buffer_bytes(&content->units_text),
                                                  buffer_bytes(&content->waves_text),
                                                  buffer_bytes(&content->map_text), 5}};
}

static void admit(void) {
    viewer_connect(&listener.viewer, 0);
    cr_assert(tell(WELCOME) && tell(content_message()) && tell((Message){.kind = MESSAGE_FULL}));
    cr_assert(listener.viewer.in_room);
}

static void assert_refused(Message message) {
    cr_assert_not(tell(message), "kind %d was taken", message.kind);
    cr_assert_eq(listener.viewer.close_reason, CLOSE_BAD_SERVER);
    cr_assert_not(viewer_wants_to_return(&listener.viewer));
    viewer_connect(&listener.viewer, 0);
}

Test(viewer, messages_out_of_order_are_refused) {
    assert_refused((Message){.kind = MESSAGE_SNAPSHOT});
    assert_refused((Message){.kind = MESSAGE_FULL});
    assert_refused(content_message());
    assert_refused((Message){MESSAGE_ANSWER, .answer.number = 1});
    admit();
    viewer_command(&listener.viewer, (Command){.kind = COMMAND_PAUSE});
    assert_refused((Message){MESSAGE_ANSWER, .answer.number = 2});
}

Test(viewer, changes_that_make_no_sense_are_refused) {
    enum {
        ALLY_KIND = CHANGE_ROW + TABLE_ALLIES + 16 * 4
    };
    static const int32_t CHANGES[][3] = {
        {ALLY_KIND, 0, 99},
        {ALLY_KIND, 0, -1},
        {ALLY_KIND, ALLIES_MAX, 0},
        {ALLY_KIND, -1, 0},
        {ALLY_KIND + 16, 0, 0}, // A delta is missing.
        {15, 0, 0},             // No such table.
        {CHANGE_REMOVAL + 16 * TABLE_ENEMIES, 0, 0},
        {16 * TICKS_MAX, 16, 0},
        {-1, 0, 0},
    };
    admit();
    cr_assert(tell((Message){MESSAGE_SNAPSHOT, .changes = {(int32_t[]){ALLY_KIND, 0, 1}, 3}}));
    cr_assert_eq(listener.viewer.view.allies.items[0].kind, 1);
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        admit();
        assert_refused((Message){MESSAGE_SNAPSHOT, .changes = {CHANGES[i], 3}});
    }
}

Test(viewer, wrong_content_and_endless_maps_are_refused) {
    admit();
    cr_assert_eq(listener.viewer.map_index, -1);
    Message wrong = content_message();
    wrong.content.map = bytes_of_text("111");
    assert_refused(wrong);
    for (int32_t i = 0; i < MAPS_OFFERED_MAX; i++) {
        cr_assert(tell((Message){.kind = MESSAGE_MAP}));
    }
    assert_refused((Message){.kind = MESSAGE_MAP});
}

Test(viewer, a_match_id_that_is_a_path_is_never_kept_or_passed_on) {
    Message welcome = WELCOME;
    memcpy(welcome.welcome.match, "../../x", sizeof "../../x");
    assert_refused(welcome);
    cr_assert_str_empty(listener.viewer.welcome.match);
    cr_assert_neq(listener.last.kind, MESSAGE_WELCOME);
}

Test(viewer, a_server_cannot_pose_as_the_clients_own_findings) {
    assert_refused((Message){MESSAGE_CLOSE, .close.reason = CLOSE_PIN_CHANGED});
}

Test(viewer, text_is_made_fit_to_show) {
    admit();
    tell((Message){MESSAGE_CHAT, .chat = "a\x1B[2J\nb"});
    cr_assert_str_eq(listener.last.chat, "a[2J b");
    tell((Message){MESSAGE_NOTICE, .notice.text = "x\ay"});
    cr_assert_str_eq(listener.last.notice.text, "xy");
    tell((Message){MESSAGE_ROOM, .room = {.name = "x\by", .map = "\x7Fz"}});
    cr_assert_str_eq(listener.last.room.name, "xy");
    cr_assert_str_eq(listener.last.room.map, "z");
    tell((Message){MESSAGE_CURSOR, .cursor.ghost = 9});
    cr_assert_eq(listener.last.cursor.ghost, NO_KIND);
    tell((Message){MESSAGE_CLOSE, .close = {CLOSE_KICKED, "x\x1By"}});
    cr_assert_str_eq(listener.viewer.close_text, "xy");
}

Test(viewer, a_wrong_checksum_makes_it_start_over) {
    admit();
    uint32_t checksum = view_checksum(&listener.viewer.view);
    cr_assert(tell((Message){MESSAGE_CHECKSUM, .checksum = checksum}));
    cr_assert_not(tell((Message){MESSAGE_CHECKSUM, .checksum = checksum ^ 1}));
    cr_assert_eq(listener.viewer.checksum_mismatches, 1);
    cr_assert(viewer_wants_to_return(&listener.viewer));
}

Test(viewer, a_server_that_never_answers_costs_little_and_is_given_up) {
    admit();
    Viewer *viewer = &listener.viewer;
    for (int32_t i = 0; i <= COMMANDS_UNANSWERED_MAX; i++) {
        cr_assert_eq(viewer_command(viewer, (Command){.kind = COMMAND_PAUSE}),
                     i < COMMANDS_UNANSWERED_MAX);
    }
    cr_assert(viewer_keep_alive(viewer, VIEWER_SILENCE_MS_MAX));
    cr_assert_not(viewer_keep_alive(viewer, VIEWER_SILENCE_MS_MAX + 1));
    cr_assert(viewer_wants_to_return(viewer));
}

Test(viewer, welcomes_without_end_do_not_make_it_send_without_end) {
    admit();
    for (int32_t i = 0; i < COMMANDS_UNANSWERED_MAX; i++) {
        viewer_command(&listener.viewer, (Command){.kind = COMMAND_PAUSE});
    }
    assert_refused(WELCOME);
}

Test(viewer, command_numbers_do_not_overflow) {
    Message welcome = WELCOME;
    welcome.welcome.last_command = INT32_MAX;
    cr_assert(tell(welcome));
    cr_assert_not(viewer_command(&listener.viewer, (Command){.kind = COMMAND_PAUSE}));
}
