// That each setting for a limit reaches that limit.
#include <unistd.h>

#include "tests/server/operating/operator.h"

SUITE(operating_limits);

Test(operating_limits, rooms_and_connections_by_address_and_in_all) {
    TestServer server = test_server_start(WORDS("--limit-loopback", "--address-rooms", "1",
                                                "--address-connections", "3", "--max-rooms", "2"));
    int guests[] = {
        guest_join(&server, "127.0.0.2", "a", "Ann"), guest_join(&server, "127.0.0.2", "a", "Bob"),
        guest_join(&server, "127.0.0.2", "a", "Cy"), guest_join(&server, "127.0.0.3", "b", "Di")};
    cr_assert_str_eq(guest_try(&server, "127.0.0.2", "b"), "too_many_connections");
    cr_assert_str_eq(guest_try(&server, "127.0.0.4", "c"), "server_full");
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        close(guests[i]);
    }
    test_server_stop(&server);

    server = test_server_start(WORDS("--limit-loopback", "--address-rooms", "1"));
    cr_assert_str_eq(guest_try(&server, "127.0.0.4", "c"), "welcome");
    cr_assert_str_eq(guest_try(&server, "127.0.0.4", "d"), "too_many_rooms");
    test_server_stop(&server);
}

Test(operating_limits, spectators_commands_and_chat) {
    TestServer server = test_server_start(
        WORDS("--max-spectators", "0", "--command-rate", "1", "--chat-rate", "100"));
    TestClient ann;
    TestClient spectator;
    test_client_join(&ann, &server, JOIN_OPEN, "a", "Ann");
    test_client_open(&spectator, &(SessionOptions){.address = server.address});
    viewer_join(&spectator.session.viewer, &(Join){JOIN_SPECTATE, .room = "a"});
    LOOP_UNTIL(spectator.session.state == SESSION_ENDED);
    cr_assert_eq(spectator.session.viewer.close_reason, CLOSE_ROOM_FULL);

    // Above the default burst of chat, and below that of commands.
    const int32_t count = 50;
    for (int32_t i = 0; i < count; i++) {
        viewer_request(&ann.session.viewer, &(Request){REQUEST_CHAT, .chat = "hello"});
        viewer_command(&ann.session.viewer, (Command){COMMAND_SPEED, .value = 2});
    }
    session_flush(&ann.session);
    LOOP_UNTIL(ann.messages[MESSAGE_CHAT] == count && ann.messages[MESSAGE_ANSWER] == count);
    cr_assert_eq(ann.refusal, REFUSAL_TOO_OFTEN);
    test_client_close(&spectator);
    test_client_close(&ann);
    test_server_stop(&server);
}
