// A match in a real window, on a real server.
#include "common/view/facts.h"
#include "tests/support/game.h"
#include "tests/support/server.h"

SUITE(match);

typedef struct {
    TestServer server;
    TestClient friend;
    TestGame game;
} Party;

// The friend keeps talking to the server while the window is awaited.
static void await(Party *party, const char *line) {
    for (int polls = 0; !game_says(&party->game, line); polls++) {
        cr_assert(polls < 6000, "never saw '%s' in:\n%s%s", line,
                  file_text(party->game.report_path), program_err(&party->game.program));
        test_clients_run();
        pause_ms(10);
    }
}

// Bea opens a room and starts its match; the window then joins it in the second seat.
static void gather(Party *party, const char *option) {
    party->server = test_server_start(WORDS("--pack", QUICK_PACK));
    test_client_join(&party->friend, &party->server, JOIN_OPEN, "cove", "Bea");
    cr_assert_eq(test_client_command(&party->friend, (Command){.kind = COMMAND_START}),
                 REFUSAL_NONE);
    party->game = game_start("800x600", WORDS("breakwater", "--connect", party->server.connect.text,
                                              "--room", "cove", option));
    await(party, "phase build");
    await(party, "window steady");
}

static void disperse(Party *party) {
    game_stop(&party->game, 0);
    test_client_close(&party->friend);
    test_server_stop(&party->server);
}

static void click_cell(Party *party, Cell cell, const char *button) {
    game_point(&party->game, "first_cell", cell.x + 0.5, cell.y + 0.5);
    game_do(&party->game, WORDS("click", button));
}

static void press(Party *party, const char *key, const char *then) {
    game_do(&party->game, WORDS("key", key));
    await(party, then);
}

static void click(Party *party, const char *widget, const char *then) {
    game_click(&party->game, widget);
    await(party, then);
}

static void hire_and_sell_by_mouse(Party *party) {
    click(party, "card#0", "server_mode place");
    click_cell(party, (Cell){3, 1}, "1");
    await(party, "refusal text Allies can only stand on building sites.");
    click_cell(party, (Cell){3, 2}, "1");
    await(party, "ally 3 2 archer first");
    click_cell(party, (Cell){3, 2}, "1");
    click(party, "upgrade#0", "ally 3 2 longbow first");
    click(party, "target", "ally 3 2 longbow last");
    click(party, "undo", "ally 3 2 archer last");
    click_cell(party, (Cell){5, 0}, "1");
    await(party, "server_mode select");
    click(party, "card#1", "ally 5 0 ice_wizard first");
    click(party, "remove", "server_mode remove");
    click_cell(party, (Cell){5, 0}, "1");
    await(party, "allies 1");
}

Test(match, is_played_with_a_teammate_by_mouse) {
    Party party;
    gather(&party, "--name=Ann");
    const View *view = test_client_view(&party.friend);
    hire_and_sell_by_mouse(&party);

    int32_t gold = view->seats[0].gold;
    click(&party, "seat#0", "player shown");
    game_click(&party.game, "give#0");
    LOOP_UNTIL(view->seats[0].gold == gold + 25);
    click(&party, "dismiss", "mode idle");
    click_cell(&party, (Cell){7, 2}, "2");
    LOOP_UNTIL(party.friend.messages[MESSAGE_PING] == 1);
    cr_assert_eq(party.friend.last[MESSAGE_PING].ping.x / CELL, 7);
    LOOP_UNTIL(party.friend.last[MESSAGE_CURSOR].cursor.point.x / CELL == 7);
    test_client_request(&party.friend, &(Request){REQUEST_CHAT, .chat = "{b} hold the door"});
    await(&party, "line Bea: {b} hold the door");

    click(&party, "ready", "ready selected");
    test_client_command(&party.friend, (Command){COMMAND_READY, .value = true});
    await(&party, "wave 1");
    click(&party, "pause", "votes text Paused by Ann. P resumes.");
    click(&party, "menu", "server_mode ask");
    game_point(&party.game, "music", 0.01, 0.5);
    game_do(&party.game, WORDS("click", "1"));
    await(&party, "music value 0");
    click(&party, "resign", "ask_votes text 1 of 2 votes to resign");
    click(&party, "leave", "scene title");
    LOOP_UNTIL(view->seats[1].status == SEAT_AWAY);
    disperse(&party);
}

Test(match, is_won_by_keyboard_alone) {
    Party party;
    gather(&party, "--name=Ann");
    test_client_command(&party.friend, (Command){COMMAND_GIFT, 300, .other = 1});
    test_client_command(&party.friend, (Command){COMMAND_AUTO_START, .value = true});
    press(&party, "1", "mode place");
    press(&party, "Return", "ally 5 2 archer first");
    press(&party, "Return", "inspector shown");
    press(&party, "q", "ally 5 2 longbow first");
    press(&party, "Left", "pointing 4 2");
    press(&party, "Return", "card#0 focused");
    press(&party, "Escape", "mode idle");
    press(&party, "Return", "card#0 focused");
    press(&party, "Right", "card#1 focused");
    press(&party, "Return", "ally 4 2 ice_wizard first");
    game_do(&party.game,
            WORDS("key", "1", "Left", "shift+Return", "Left", "shift+Return", "Left", "Return"));
    await(&party, "allies 5");
    // Asking is reached from placing only by way of idle, and the server must agree.
    press(&party, "1", "server_mode place");
    press(&party, "Escape", "server_mode idle");
    press(&party, "Escape", "server_mode ask");
    press(&party, "Escape", "server_mode idle");
    press(&party, "t", "say focused");
    game_do(&party.game, WORDS("type", "1 fq"));
    press(&party, "Return", "line Ann: 1 fq");
    press(&party, "f", "speed text 2×");
    press(&party, "f", "speed text 3×");
    for (int wave = 1; wave <= 5; wave++) {
        char line[32];
        snprintf(line, sizeof line, "wave %d", wave);
        await(&party, "phase build");
        press(&party, "space", line);
    }
    await(&party, "phase victory");
    cr_assert_eq(test_client_view(&party.friend)->match.phase, PHASE_VICTORY);
    disperse(&party);
}

Test(match, a_spectator_may_zoom_and_inspect_but_not_hire) {
    Party party;
    gather(&party, "--spectate");
    test_client_command(&party.friend, (Command){COMMAND_BUILD, .cell = {2, 0}});
    await(&party, "allies 1");
    press(&party, "1", "refusal text Spectators can only watch.");
    int left = game_number(&party.game, "first_cell at");
    click_cell(&party, (Cell){7, 1}, "4");
    WAIT_UNTIL(game_number(&party.game, "first_cell at") < left);
    click_cell(&party, (Cell){2, 0}, "1");
    await(&party, "sell disabled");
    cr_assert_eq(view_player_count(test_client_view(&party.friend)), 1);
    disperse(&party);
}
