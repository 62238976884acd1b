// The ways to a match and back, in real windows and on real servers.
#include <signal.h>
#include <sys/stat.h>

#include "common/base/text.h"
#include "common/view/facts.h"
#include "tests/support/game.h"
#include "tests/support/server.h"

#define TICKETS "xdg-state/breakwater/player/tickets"

// Fades and a battle behind the title only cost time, except in the tests that are about them.
static void keep_still(void) {
    scratch_file("xdg-config/breakwater/settings.ini", "[settings]\nreduced_motion = yes\n");
}

SUITE(menus);

static void click(TestGame *game, const char *widget, const char *then) {
    game_click(game, widget);
    game_wait(game, then);
}

static void press(TestGame *game, const char *key, const char *then) {
    game_do(game, WORDS("key", key));
    game_wait(game, then);
}

static void go(TestGame *game, const char *widget, const char *scene) {
    game_click(game, widget);
    game_wait_scene(game, scene);
}

static void type_in(TestGame *game, const char *field, const char *text) {
    game_click(game, field);
    game_do(game, WORDS("key", "ctrl+a", "type", "--delay", "1", text));
}

static void click_cell(TestGame *game, Cell cell) {
    game_point(game, "first_cell", cell.x + 0.5, cell.y + 0.5);
    game_do(game, WORDS("click", "1"));
}

static void hire_archer(TestGame *game, Cell cell) {
    char line[48];
    snprintf(line, sizeof line, "ally %d %d archer first", cell.x, cell.y);
    click(game, "card#0", "mode place");
    click_cell(game, cell);
    game_wait(game, line);
}

static void crash(TestGame *game) {
    program_stop(&game->program, SIGKILL);
    game_stop(game, 128 + SIGKILL);
}

static Paths files_in(const char *folder) {
    Paths paths = {0};
    Errors errors = {0};
    folder_list(scratch_path(folder), "", &paths, &errors);
    assert_no_errors(&errors);
    return paths;
}

static void assert_private_tickets(size_t count) {
    Paths paths = files_in(TICKETS);
    cr_assert_eq(paths.count, count, "%zu tickets", paths.count);
    ARRAY_EACH (path, &paths) {
        struct stat status;
        cr_assert(stat(*path, &status) == 0 && (status.st_mode & 0777) == 0600);
    }
    paths_deinit(&paths);
}

static void resign(TestGame *game) {
    click(game, "menu", "ask shown");
    go(game, "resign", "results");
    game_wait(game, "banner text The team resigned");
}

Test(menus, a_solo_match_outlives_kill_9_and_leaves_a_best_result) {
    keep_still();
    TestGame game = game_start("800x600", WORDS("breakwater", "--pack", QUICK_PACK));
    game_wait_scene(&game, "title");
    cr_assert(game_says(&game, "continue disabled"));
    cr_assert(game_says(&game, "unfinished text No unfinished match"));
    go(&game, "play", "lobby");
    game_wait(&game, "best text No best result yet");
    click(&game, "add_bot#1", "player#1 text Bot 2");
    click(&game, "remove_bot#1", "player#1 text Open seat");
    press(&game, "Return", "phase build");
    hire_archer(&game, (Cell){2, 2});
    crash(&game);
    assert_private_tickets(1);

    game = game_start("800x600", WORDS("breakwater", "--pack", QUICK_PACK));
    game_wait(&game, "unfinished text Lane, solo");
    go(&game, "continue", "match");
    game_wait(&game, "ally 2 2 archer first");
    click(&game, "ready", "wave 1");
    resign(&game);
    go(&game, "retry", "match");
    game_wait(&game, "wave 0");
    click(&game, "ready", "wave 1");
    resign(&game);
    cr_assert(game_says(&game, "figure#0 text 1"));
    go(&game, "watch", "replay");
    game_wait(&game, "place text Lane");
    go(&game, "back", "replays");
    go(&game, "back", "title");
    cr_assert(game_says(&game, "continue disabled"));
    go(&game, "play", "lobby");
    game_wait(&game, "best text Best: wave 1");
    press(&game, "Escape", "scene title");
    assert_private_tickets(0);
    game_click(&game, "quit");
    program_wait(&game.program);
    game_stop(&game, 0);
}

static void invite_code(const TestGame *game, char code[INVITE_BYTES]) {
    const char *line = strstr(file_text(game->report_path), "invite text Copy invite #");
    cr_assert(line && sscanf(strchr(line, '#'), "%15s", code) == 1);
}

// With a certificate that the game does not know, and a password.
static void get_past_the_door(TestGame *game, const TestServer *server) {
    go(game, "join", "join");
    type_in(game, "name", "Ann");
    type_in(game, "address", server->connect.text);
    game_wait(game, "connect enabled");
    click(game, "connect", "changed shown");
    assert_contains(file_text(game->report_path), "old_fingerprint text 00000000 00000000");
    cr_assert_not(game_says(game, "new_fingerprint text "));
    click(game, "distrust", "overlay none");
    click(game, "connect", "changed shown");
    click(game, "trust", "locked shown");
    type_in(game, "password", "ebb");
    click(game, "unlock", "locked_detail text That password is wrong.");
    type_in(game, "password", "tide");
    click(game, "unlock", "new_room enabled");
}

static void defend_together(TestGame *ann, TestGame *bea) {
    hire_archer(ann, (Cell){1, 0});
    click(ann, "remove", "mode remove");
    click_cell(ann, (Cell){1, 0});
    game_wait(ann, "allies 0");
    for (int x = 1; x <= 3; x++) {
        hire_archer(ann, (Cell){x, 2});
        hire_archer(bea, (Cell){x + 3, 2});
    }
    game_wait(ann, "allies 6");
}

static void reboot(TestServer *server, const char *const *options, TestGame *game) {
    program_stop(&server->program, SIGKILL);
    game_wait(game, "waiting_title text Reconnecting…");
    test_server_restart(server, options);
    game_wait(game, "overlay none");
}

Test(menus, two_windows_play_through_a_restart_to_the_results_and_the_replay) {
    keep_still();
    const char *config = scratch_file("server.ini", "[server]\npassword = tide\n");
    const char *const *options = WORDS("--pack", QUICK_PACK, "--config", config);
    TestServer server = test_server_start(options);
    char pin[512];
    snprintf(pin, sizeof pin, "%s %064d %064d\n", server.connect.text, 0, 0);
    scratch_file("xdg-config/breakwater/known_servers", pin);
    TestGame ann = game_start("800x600", WORDS("breakwater", "--tls"));
    game_wait_scene(&ann, "title");
    get_past_the_door(&ann, &server);
    click(&ann, "new_room", "opening shown");
    go(&ann, "private", "lobby");
    click(&ann, "invite", "notice The invite code is on the clipboard.");
    char code[INVITE_BYTES];
    invite_code(&ann, code);

    setenv("BREAKWATER_PASSWORD", "tide", 1);
    TestGame bea =
        game_start("800x600", WORDS("breakwater", "--tls", "--connect", server.connect.text,
                                    "--room", code, "--name", "Bea"));
    game_wait(&bea, "player#1 text Bea (you)");
    cr_assert(game_says(&bea, "endless disabled"));
    game_click(&ann, "say");
    game_do(&ann, WORDS("key", "ctrl+v", "Return"));
    snprintf(pin, sizeof pin, "line Ann: %s", code);
    game_wait(&bea, pin);
    game_click(&bea, "ready");
    game_wait(&ann, "standing#1 text Ready");
    game_wait(&ann, "guests text Guests ready: 1/1");
    go(&ann, "start", "match");
    game_wait_scene(&bea, "match");
    click(&bea, "menu", "ask shown");
    assert_contains(file_text(bea.report_path), "ask_votes text Friends can join with the code #");
    press(&bea, "Escape", "mode idle");
    defend_together(&ann, &bea);
    reboot(&server, options, &ann);
    game_wait(&bea, "overlay none");
    click(&ann, "speed", "speed text 2×");
    click(&ann, "speed", "speed text 3×");
    game_click(&ann, "auto_start");
    game_click(&bea, "auto_start");
    game_wait(&ann, "banner text Victory!");
    game_wait(&bea, "figure#0 text 5");
    assert_contains(file_text(bea.report_path), "allies row archer\\x09Bea");

    go(&bea, "again", "join");
    game_wait(&bea, "new_room enabled");
    go(&ann, "download", "replays");
    game_wait(&ann, "watch enabled");
    Paths saved = files_in("xdg-state/breakwater/player/replays");
    cr_assert_eq(saved.count, 1);
    Program verify =
        program_run(0, WORDS("breakwater-server", "replay", "verify", "--json", saved.items[0]));
    json_t *file = json_array_get(json_object_get(program_json(&verify), "files"), 0);
    cr_assert(json_is_true(json_object_get(file, "complete")));
    paths_deinit(&saved);
    game_stop(&ann, 0);
    game_stop(&bea, 0);
    test_server_stop(&server);
}

Test(menus, a_room_gives_its_seat_back_by_name_but_not_to_a_second_window) {
    keep_still();
    TestServer server = test_server_start(WORDS("--log-level", "error"));
    const char *const *words =
        WORDS("breakwater", "--connect", server.connect.text, "--room", "cove", "--name", "Ann");
    TestGame first = game_start("800x600", words);
    game_wait(&first, "player#0 text Ann (you)");
    TestGame second = game_start("800x600", words);
    click(&first, "map", "map value 1");
    click(&first, "difficulty", "difficulty value 2");
    click(&first, "endless", "endless value 1");
    game_wait(&second, "player#1 text Ann 2 (you)");
    game_wait(&second, "endless value 1");
    cr_assert(game_says(&second, "map value 1") && game_says(&second, "difficulty value 2"));
    crash(&second);
    game_wait(&first, "standing#1 text Away");
    second = game_start("800x600", words);
    game_wait(&second, "player#1 text Ann 2 (you)");

    game_click(&first, "kick#1");
    game_wait(&second, "why text You were removed from the room.");
    go(&second, "dismiss", "title");
    cr_assert(game_says(&second, "continue disabled"));
    go(&second, "join", "join");
    click(&second, "connect", "rooms row cove\\x09Coilmarsh\\x09Lobby\\x091/4");
    game_click(&first, "add_bot#1");
    game_wait(&second, "rooms row cove\\x09Coilmarsh\\x09Lobby\\x092/4");
    game_click(&first, "add_bot#2");
    click(&first, "add_bot#3", "player#3 text Bot 4");
    game_wait(&second, "enter disabled");
    game_click(&first, "remove_bot#3");
    game_click(&first, "remove_bot#2");
    go(&second, "spectate", "lobby");
    game_wait(&second, "note text You are watching");
    go(&second, "back", "join");
    game_wait(&second, "new_room enabled");
    click(&second, "new_room", "opening shown");
    type_in(&second, "new_name", "cove");
    click(&second, "create", "why text A room already has that name.");
    press(&second, "Escape", "overlay none");
    game_wait(&second, "room enabled");
    // The server would refuse a name of spaces.
    type_in(&second, "name", "  ");
    type_in(&second, "room", "cove");
    game_wait(&second, "by_name enabled");
    go(&second, "by_name", "lobby");
    game_wait(&first, "player#2 text Keeper");
    game_stop(&first, 0);
    game_stop(&second, 0);
    test_server_stop(&server);
}

Test(menus, waiting_can_be_given_up_and_a_loss_in_mid_fade_is_mended_by_keyboard_alone) {
    const char *const *options = WORDS("--pack", QUICK_PACK);
    TestServer server = test_server_start(options);
    kill(server.program.pid, SIGSTOP);
    TestGame game = game_start("800x600", WORDS("breakwater", "--connect", server.connect.text));
    game_wait_scene(&game, "title");
    int second = game_number(&game, "exhibition second");
    WAIT_UNTIL(game_number(&game, "exhibition second") > second);
    game_wait(&game, "waiting_title text Connecting…");
    press(&game, "Escape", "overlay none");
    kill(server.program.pid, SIGCONT);

    game_do(&game, WORDS("key", "Down", "Return"));
    game_wait_scene(&game, "join");
    game_do(&game, WORDS("type", "localhost:port"));
    press(&game, "Return", "why text That is not a server's address.");
    press(&game, "Escape", "overlay none");
    game_do(&game, WORDS("key", "ctrl+a", "type", server.connect.text));
    press(&game, "Return", "quick focused");
    game_do(&game, WORDS("key", "Return"));
    game_wait_scene(&game, "lobby");
    reboot(&server, options, &game);
    // The match has begun once the lobby starts to fade.
    game_do(&game, WORDS("key", "Return"));
    WAIT_UNTIL(game_says(&game, "window fading") || game_says(&game, "scene match"));
    reboot(&server, options, &game);
    game_wait_scene(&game, "match");
    press(&game, "1", "server_mode place");
    press(&game, "Return", "allies 1");

    program_stop(&server.program, SIGKILL);
    game_wait(&game, "give_up focused");
    game_do(&game, WORDS("key", "Return"));
    game_wait_scene(&game, "title");
    test_server_restart(&server, options);
    game_do(&game, WORDS("key", "Down", "Return"));
    game_wait(&game, "allies 1");
    game_stop(&game, 0);
    test_server_stop(&server);
}

static int tick_shown(const TestGame *game) {
    return game_number(game, "timeline value");
}

static void drag_timeline(TestGame *game, double from, double to) {
    game_point(game, "timeline", from, 0.5);
    game_do(game, WORDS("mousedown", "1"));
    game_point(game, "timeline", to, 0.5);
    game_do(game, WORDS("mouseup", "1"));
}

Test(menus, a_replay_seeks_both_ways_and_becomes_a_match) {
    keep_still();
    scratch_file("xdg-state/breakwater/player/replays/1.bwr", "not a replay");
    const char *path = scratch_path("xdg-state/breakwater/player/replays/2.bwr");
    program_run(0, WORDS("breakwater-server", "simulate", "--pack", QUICK_PACK, "--players", "2",
                         "--record", path));
    TestGame game = game_start("1000x700", WORDS("breakwater", "--replay", path));
    game_wait(&game, "place text Lane");
    for (int speed = 3; speed <= 6; speed++) {
        game_click(&game, "speed");
        WAIT_UNTIL(game_number(&game, "speed value") == speed);
    }
    game_wait(&game, "adopt disabled");
    int end = tick_shown(&game);
    click(&game, "step", "replay paused");
    drag_timeline(&game, 0.9, 0.25);
    WAIT_UNTIL(tick_shown(&game) < end / 3);
    int before = tick_shown(&game);
    game_click(&game, "step");
    WAIT_UNTIL(tick_shown(&game) == before + 1);
    drag_timeline(&game, 0.25, 0.999);
    WAIT_UNTIL(tick_shown(&game) == end);
    game_click(&game, "previous");
    click(&game, "previous", "wave text Wave 4");

    int old_left = game_number(&game, "controls at");
    game_do(&game, WORDS("search", "--name", "Breakwater", "windowsize", "1000", "600"));
    game_wait(&game, "window size 1000 600");
    cr_assert_neq(game_number(&game, "controls at"), old_left);
    go(&game, "back", "replays");
    game_wait(&game, "matches row 1.bwr\\x09Damaged");
    game_click(&game, "back");
    game_wait_scene(&game, "title");
    go(&game, "help", "help");
    go(&game, "back", "title");
    go(&game, "replays", "replays");
    press(&game, "Down", "watch disabled");
    assert_contains(file_text(game.report_path), "story text This replay cannot be shown:");
    click(&game, "delete", "keep focused");
    press(&game, "Escape", "matches focused");
    cr_assert(file_exists(scratch_path("xdg-state/breakwater/player/replays/1.bwr")));
    click(&game, "delete", "keep focused");
    click(&game, "erase", "watch enabled");
    cr_assert_not(file_exists(scratch_path("xdg-state/breakwater/player/replays/1.bwr")));
    go(&game, "watch", "replay");
    click(&game, "step", "replay paused");
    drag_timeline(&game, 0.5, 0.999);
    click(&game, "previous", "adopt enabled");
    go(&game, "adopt", "match");
    game_wait(&game, "wave 5");
    game_click(&game, "pause");
    game_wait(&game, "banner text Victory!");
    cr_assert_not(game_says(&game, "best shown"));
    // Closing the window here still finishes the match, and so saves its replay.
    game_stop(&game, 0);
    Paths saved = files_in("xdg-state/breakwater/solo/replays");
    cr_assert_eq(saved.count, 1);
    paths_deinit(&saved);
    assert_private_tickets(0);
}

Test(menus, playing_again_keeps_the_terms_and_a_broken_pack_is_named) {
    keep_still();
    scratch_file("xdg-data/breakwater/packs/mine/default.waves",
                 "5 0 0 0 0 100\n5 0 12x 0 0 100\n");
    TestGame game = game_start("800x600", WORDS("breakwater"));
    game_wait_scene(&game, "title");
    go(&game, "play", "lobby");
    game_wait(&game, "broken_pack shown");
    assert_contains(file_text(game.report_path), "“mine”");
    assert_contains(file_text(game.report_path), "default.waves:2: ");
    click(&game, "map", "map value 1");
    click(&game, "difficulty", "difficulty value 2");
    click(&game, "endless", "endless value 1");
    go(&game, "start", "match");
    click(&game, "seat#1", "line Bot 2 is here");
    click(&game, "seat#1", "kick text Remove bot");
    click(&game, "kick", "line Bot 2 has left");
    resign(&game);
    go(&game, "afresh", "lobby");
    game_wait(&game, "map value 1");
    game_wait(&game, "difficulty value 2");
    game_wait(&game, "endless value 1");
    assert_private_tickets(1);

    go(&game, "back", "title");
    go(&game, "play", "lobby");
    game_wait(&game, "map value 0");
    game_stop(&game, 0);
}

Test(menus, a_copy_of_the_first_releases_join_screen_keeps_its_button) {
    keep_still();
    scratch_file("xdg-data/breakwater/layouts/join.ini", "[button by_name]\nhidden = yes\n");
    TestGame game = game_start("800x600", WORDS("breakwater"));
    game_wait_scene(&game, "title");
    go(&game, "join", "join");
    game_wait(&game, "by_name shown");
    game_stop(&game, 0);
}

Test(menus, a_bad_replay_is_named_before_any_window_opens) {
    const char *path = scratch_file("notes.bwr", "not a replay");
    Program program = program_run(EXIT_BAD_INPUT, WORDS("breakwater", "--replay", path));
    assert_contains(program_err(&program), "notes.bwr: ");
}
