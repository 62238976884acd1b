// Starting, resting and closing, in a real window.
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/game.h"

SUITE(window);

Test(window, settings_change_by_mouse_and_keyboard_without_sound_and_last) {
    setenv("SDL_AUDIODRIVER", "no-such-driver", 1);
    TestGame game = game_start("800x600", WORDS("breakwater"));
    game_wait_scene(&game, "title");
    cr_assert(game_says(&game, "audio muted"));
    game_click(&game, "settings");
    game_wait_scene(&game, "settings");
    game_click(&game, "name");
    game_wait(&game, "name focused");
    game_do(&game, WORDS("type", "Ada"));
    game_do(&game, WORDS("key", "ctrl+a", "ctrl+x", "ctrl+v", "ctrl+v", "BackSpace"));
    game_wait(&game, "name text AdaAd");
    game_do(&game, WORDS("key", "Tab", "Down", "Down", "Right"));
    game_wait(&game, "music value 55");
    game_do(&game, WORDS("key", "Tab", "Tab", "Tab", "Tab", "Down", "Return", "w"));
    game_wait(&game, "keys row Cursor up\\x09W");
    game_do(&game, WORDS("key", "Escape"));
    game_wait_scene(&game, "title");
    game_stop(&game, 0);

    unsetenv("SDL_AUDIODRIVER");
    game = game_start("800x600", WORDS("breakwater"));
    game_wait_scene(&game, "title");
    cr_assert(game_says(&game, "audio open"));
    game_click(&game, "settings");
    game_wait(&game, "name text AdaAd");
    game_wait(&game, "music value 55");
    game_wait(&game, "keys row Cursor up\\x09W");
    game_screenshot(&game, scratch_path("settings.png"));
    game_stop(&game, 0);
}

Test(window, a_missing_asset_is_named) {
    const char *copy = "cp \"$(command -v breakwater)\" \"$0\" && cp -r data \"$0\" && "
                       "rm \"$0/data/art/interface/icon_coin.svg\"";
    program_run(0, WORDS("sh", "-c", copy, scratch_path("")));
    TestGame game = game_start("800x600", WORDS(scratch_path("breakwater")));
    game_wait(&game, "failure shown");
    assert_contains(file_text(game.report_path), "icon_coin.svg");
    game_stop(&game, EXIT_BAD_INPUT);
}

Test(window, with_no_display_it_says_so) {
    Program program =
        program_run(EXIT_BAD_INPUT, WORDS("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u",
                                          "XDG_RUNTIME_DIR", "breakwater"));
    assert_contains(program_err(&program), "no display");
}

Test(window, it_closes_while_it_loads) {
    // Loading lasts for as long as this image's writer keeps it open.
    const char *image = scratch_file("xdg-data/breakwater/art/interface/icon_coin.svg", "");
    cr_assert(unlink(image) == 0 && mkfifo(image, S_IRWXU) == 0);
    TestGame game = game_start("800x600", WORDS("breakwater"));
    int writer = open(image, O_WRONLY);
    game_wait(&game, "scene loading");
    // SDL makes the same event of this signal as of the window's close button.
    kill(game.program.pid, SIGTERM);
    unlink(image);
    close(writer);
    program_wait(&game.program);
    game_stop(&game, EXIT_DONE);
}

Test(window, the_battle_behind_the_title_stands_still_while_the_player_is_away) {
    TestGame game = game_start("800x600", WORDS("breakwater"));
    game_wait_scene(&game, "title");
    game_do(&game, WORDS("search", "--name", "^Breakwater$", "windowfocus", "--sync"));
    game_do(&game, WORDS("search", "--maxdepth", "0", "--name", "", "windowfocus"));
    game_wait(&game, "window unattended");
    int second = game_number(&game, "exhibition second");
    pause_ms(1200);
    cr_assert_eq(game_number(&game, "exhibition second"), second);
    game_point(&game, "play", 0.5, 0.5);
    WAIT_UNTIL(game_number(&game, "exhibition second") > second);
    game_stop(&game, EXIT_DONE);
}

Test(window, options_that_make_no_sense_are_refused_before_it_opens) {
    const struct {
        const char *const *words;
        const char *complaint;
    } cases[] = {
        {WORDS("breakwater", "stray"), "unexpected 'stray'"},
        {WORDS("breakwater", "--edit", "--edit-ui"), "choose one of"},
        {WORDS("breakwater", "--replay", "a.bwr", "--connect", "localhost"), "choose one of"},
        {WORDS("breakwater", "--size", "799x600"), "--size"},
        {WORDS("breakwater", "--size", "800"), "--size"},
        {WORDS("breakwater", "--spectate"), "needs --room"},
        {WORDS("breakwater", "--room", "harbour"), "needs --connect"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Program program = program_run(EXIT_BAD_USAGE, cases[i].words);
        assert_contains(program_err(&program), cases[i].complaint);
    }
}
