// Whole matches through a real server, over real sockets. Each verifies its own recording.
#include <signal.h>
#include <unistd.h>

#include "common/view/facts.h"
#include "tests/support/server.h"

SUITE(live_match);

static json_int_t integer_at(json_t *object, const char *key) {
    cr_assert(json_is_integer(json_object_get(object, key)), "no %s", key);
    return json_integer_value(json_object_get(object, key));
}

static void assert_outcomes(const Program *bots, int rooms, int clients, const char *outcome) {
    json_t *report = program_json(bots);
    cr_assert_eq(integer_at(report, "connected"), rooms * clients);
    cr_assert_gt(integer_at(report, "checksums_matched"), 0);
    cr_assert_eq(integer_at(report, "checksum_mismatches"), 0);
    cr_assert_eq(json_array_size(json_object_get(report, "rooms")), (size_t)rooms);
    for (int i = 0; i < rooms; i++) {
        json_t *room = json_array_get(json_object_get(report, "rooms"), i);
        cr_assert_str_eq(json_string_value(json_object_get(room, "outcome")), outcome);
    }
}

Test(live_match, four_bots_play_the_shipped_fifty_waves_to_an_outcome) {
    TestServer server = test_server_start(WORDS("--max-speed", "1000", "--snapshot-rate", "30"));
    Program bots = program_run(0, WORDS("breakwater-server", "bots", "--connect",
                                        server.connect.text, "--clients", "4", "--speed", "1000"));
    assert_contains(program_out(&bots), "wave 20: ");
    cr_assert(strstr(program_out(&bots), ": victory at wave 50\n") ||
              strstr(program_out(&bots), ": defeat at wave "));
    // The replay is in place by the time that the last player has said goodbye.
    test_server_verify(&server, 1);
    test_server_stop(&server);
}

Test(live_match, rooms_play_side_by_side) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    Program winners =
        program_start(WORDS("breakwater-server", "bots", "--connect", server.connect.text,
                            "--rooms", "5", "--clients", "2", "--speed", "100", "--json"));
    Program losers =
        program_run(0, WORDS("breakwater-server", "bots", "--connect", server.connect.text,
                             "--rooms", "3", "--strategy", "idle", "--speed", "100", "--json"));
    cr_assert_eq(program_wait(&winners), 0);
    assert_outcomes(&winners, 5, 2, "victory");
    assert_outcomes(&losers, 3, 1, "defeat");
    test_server_verify(&server, 8);
    test_server_stop(&server);
}

Test(live_match, spectators_see_the_match_to_its_end) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    Program bots =
        program_run(0, WORDS("breakwater-server", "bots", "--connect", server.connect.text,
                             "--clients", "40", "--spectate", "--speed", "10", "--json"));
    assert_outcomes(&bots, 1, 40, "victory");
    test_server_stop(&server);
    test_server_verify(&server, 1);
}

Test(live_match, two_players_see_each_other_and_the_first_build_wins) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    TestClient ann;
    TestClient bo;
    test_client_join(&ann, &server, JOIN_OPEN, "harbour", "Ann");
    test_client_join(&bo, &server, JOIN_OPEN, "harbour", "Bo");
    cr_assert_eq(test_client_command(&bo, (Command){.kind = COMMAND_START}), REFUSAL_NOT_HOST);
    cr_assert_eq(test_client_command(&ann, (Command){.kind = COMMAND_START}), REFUSAL_NONE);

    Command build = {COMMAND_BUILD, .cell = {3, 2}};
    cr_assert_eq(test_client_command(&ann, build), REFUSAL_NONE);
    cr_assert_eq(test_client_view(&ann)->seats[0].gold, 150, "the result comes with the answer");
    cr_assert_eq(test_client_command(&bo, build), REFUSAL_OCCUPIED);
    cr_assert_eq(test_client_view(&bo)->seats[1].gold, 200);
    cr_assert_eq(test_client_command(&bo, (Command){COMMAND_MODE, .value = MODE_PLACE}),
                 REFUSAL_NONE);
    test_client_request(&bo, &(Request){REQUEST_CURSOR, .cursor = {{CELL, CELL}, 0}});
    test_client_request(&bo, &(Request){REQUEST_CHAT, .chat = "hold\x1b the\u200B line"});
    LOOP_UNTIL(ann.messages[MESSAGE_CHAT] > 0 && ann.messages[MESSAGE_CURSOR] > 0);
    cr_assert_eq(test_client_view(&ann)->seats[1].mode, MODE_PLACE);
    cr_assert_eq(ann.last[MESSAGE_CURSOR].cursor.ghost, 0);
    cr_assert_str_eq(ann.last[MESSAGE_CHAT].chat, "hold the line");
    cr_assert_str_eq(name_text(&test_client_view(&ann)->names[1]).text, "Bo");

    cr_assert_eq(test_client_command(&ann, (Command){COMMAND_SPEED, .value = 101}),
                 REFUSAL_TOO_FAST);
    cr_assert_eq(test_client_command(&ann, (Command){.kind = COMMAND_SUSPEND}), REFUSAL_INVALID);
    test_client_command(&ann, (Command){COMMAND_RESIGN, .value = true});
    test_client_command(&bo, (Command){COMMAND_RESIGN, .value = true});
    cr_assert_eq(test_client_view(&bo)->match.phase, PHASE_DEFEAT);
    viewer_leave(&ann.session.viewer);
    viewer_leave(&bo.session.viewer);
    LOOP_UNTIL(ann.session.state == SESSION_ENDED && bo.session.state == SESSION_ENDED);
    cr_assert_eq(bo.session.viewer.close_reason, CLOSE_GOODBYE);
    test_server_verify(&server, 1);
    test_client_close(&ann);
    test_client_close(&bo);
    test_server_stop(&server);
}

// Sends the bytes, and returns why the server closed the connection.
static CloseReason reason_for(const TestServer *server, Bytes bytes) {
    int socket = test_server_connect(server);
    cr_assert_eq(write(socket, bytes.data, bytes.size), (ssize_t)bytes.size);
    uint8_t answer[1024];
    ssize_t size = recv(socket, answer, sizeof answer, MSG_WAITALL);
    close(socket);
    Decoder decoder = {0};
    Message message;
    cr_assert(
        size > FRAME_HEAD_BYTES &&
        message_read(bytes_from((Bytes){answer, size}, FRAME_HEAD_BYTES), &decoder, &message));
    ARRAY_FREE(&decoder);
    cr_assert_eq(message.kind, MESSAGE_CLOSE);
    cr_assert_str_not_empty(message.close.text);
    return message.close.reason;
}

Test(live_match, a_malformed_frame_closes_only_its_own_connection) {
    TestServer server = test_server_start(FAST_AND_QUICK);
    Program bots =
        program_start(WORDS("breakwater-server", "bots", "--connect", server.connect.text,
                            "--clients", "2", "--speed", "20", "--json"));
    do {
        cr_assert_eq(reason_for(&server, RAW("\0\0\0\1\xc1")), CLOSE_MALFORMED);
        cr_assert_eq(reason_for(&server, RAW("\0\0\0\0")), CLOSE_MALFORMED);
        cr_assert_eq(reason_for(&server, RAW("\0\0\0\5\xdd\x08\0\0\0")), CLOSE_MALFORMED);
        cr_assert_eq(reason_for(&server, RAW("\0\0\0\2\x91\x08")), CLOSE_MALFORMED);
        cr_assert_eq(reason_for(&server, RAW("\0\0\0\4\x93\0\x63\xa0")), CLOSE_VERSION);
        cr_assert_eq(reason_for(&server, RAW("\0\xff\xff\xff")), CLOSE_TOO_LARGE);
        pause_ms(100);
    } while (program_is_running(&bots));
    assert_outcomes(&bots, 1, 2, "victory");
    test_server_verify(&server, 1);
    test_server_stop(&server);
}
