// The editors and live reloading, in real windows.
#include <signal.h>
#include <unistd.h>

#include "common/base/text.h"
#include "tests/support/game.h"
#include "tests/support/server.h"

#define OWN "xdg-data/breakwater/"

static void set_up(void) {
    scratch_file("xdg-config/breakwater/settings.ini",
                 "[settings]\nreduced_motion = yes\ntaught = yes\n");
}

SUITE(editors, .init = set_up);

// Each pair is a widget to click, and a line of the report to wait for.
static void click_through(TestGame *game, const char *const *pairs) {
    for (; *pairs; pairs += 2) {
        game_click(game, pairs[0]);
        game_wait(game, pairs[1]);
    }
}

// The places are fractions of that widget. A map's cells are multiples of "first_cell".
static void drag(TestGame *game, const char *widget, double x, double y, double to_x, double to_y) {
    game_point(game, widget, x, y);
    game_do(game, WORDS("mousedown", "1"));
    game_point(game, widget, to_x, to_y);
    game_do(game, WORDS("mouseup", "1"));
}

static void paint(TestGame *game, int brush, Cell from, Cell to) {
    game_point(game, "brushes", 0.3, (brush + 0.65) / 10.4);
    game_do(game, WORDS("click", "1"));
    drag(game, "first_cell", from.x + 0.5, from.y + 0.5, to.x + 0.5, to.y + 0.5);
}

static void draw_two_roads(TestGame *game) {
    enum {
        SITE = 1,
        HOUSE,
        FIRST_ROAD,
        SECOND_ROAD
    };
    click_through(game, WORDS("choose_file", "chooser shown", "new_name", "new_name focused"));
    game_do(game, WORDS("type", "twins"));
    game_do(game, WORDS("key", "Return"));
    game_wait(game, "choose_file text twins.map");
    paint(game, HOUSE, (Cell){9, 5}, (Cell){9, 6});
    paint(game, FIRST_ROAD, (Cell){0, 5}, (Cell){6, 5});
    game_wait(game, "fault 6 5");
    paint(game, FIRST_ROAD, (Cell){7, 5}, (Cell){8, 5});
    paint(game, SECOND_ROAD, (Cell){19, 6}, (Cell){10, 6});
    paint(game, SITE, (Cell){5, 4}, (Cell){13, 4});
    game_wait(game, "brushes row Site\\x099");
    cr_assert(game_says(game, "brushes row Road 1\\x099 cells") &&
              game_says(game, "brushes row Road 2\\x0910 cells") && game_says(game, "faults 0"));
}

static void write_five_waves(TestGame *game) {
    click_through(game, WORDS("wave_editor", "cell focused"));
    game_do(game, WORDS("key", "ctrl+d", "ctrl+d", "ctrl+d", "ctrl+d", "Home"));
    game_wait(game, "selection 1 0 0");
    game_do(game, WORDS("key", "1", "Return", "2", "Return", "3", "Down", "4", "Down", "1", "0",
                        "Tab", "Tab", "1"));
    game_wait(game, "selection 3 4 4");
    // The last wave is pasted over the first, and a column is added; both are undone.
    game_do(game, WORDS("key", "ctrl+c", "Home", "ctrl+v"));
    game_wait(game, "cell text 1");
    click_through(game, WORDS("new_column", "column_chooser shown", "add_column", "cell focused"));
    game_do(game, WORDS("key", "ctrl+z", "ctrl+z"));
    game_wait(game, "cell text 0");
    game_point(game, "table", 0.28, 0.33);
    game_do(game, WORDS("click", "1", "key", "End"));
    game_wait(game, "selection 3 4 4");
    game_wait(game, "forecast#1 waves 5");
}

static void host_for_a_stranger(void) {
    TestServer server = test_server_start(WORDS("--pack", scratch_path(OWN "packs/mine")));
    TestClient client;
    test_client_join(&client, &server, JOIN_OPEN, "cove", "Ann");
    const Content *content = client.session.viewer.content;
    cr_assert(content->map.roads.count == 2 && content->waves.rows.count == 5);
    const int32_t totals[] = {1, 2, 3, 4, 11};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        cr_assert_eq(content->waves.rows.items[i].total, totals[i]);
    }
    test_client_close(&client);
    test_server_stop(&server);
}

Test(editors, a_new_map_and_its_waves_are_saved_played_and_hosted) {
    TestGame game = game_start("800x600", WORDS("breakwater", "--edit"));
    game_wait_scene(&game, "map_editor");
    draw_two_roads(&game);
    write_five_waves(&game);
    click_through(&game, WORDS("watch_wave", "trial shown", "end_trial", "cell focused",
                               "play_wave", "scene match"));
    game_wait(&game, "wave 5");
    cr_assert_gt(game_number(&game, "allies"), 0);

    // Closing the window must not lose what is unsaved.
    kill(game.program.pid, SIGTERM);
    game_wait(&game, "unsaved shown");
    click_through(&game, WORDS("stay", "cell focused", "save", "choose_file text twins.waves",
                               "leave", "scene title", "play", "map row twins (mine)"));
    game_point(&game, "map", 0.05, 0.5);
    game_do(&game, WORDS("click", "1"));
    game_wait(&game, "map value 4");
    click_through(&game, WORDS("start", "scene match"));
    game_do(&game, WORDS("key", "space"));
    game_wait(&game, "wave 1");
    game_stop(&game, 0);
    host_for_a_stranger();
}

Test(editors, a_moved_title_button_is_clicked_in_its_new_place_after_a_restart) {
    const char *shipped = file_text("data/layouts/title.ini");
    TestGame game = game_start("800x600", WORDS("breakwater", "--edit-ui", "title"));
    game_wait_scene(&game, "layout_editor");
    click_through(&game, WORDS("preview:settings", "heading text button settings"));
    game_do(&game, WORDS("mousedown", "1"));
    game_point(&game, "preview:backdrop", 0.75, 0.25);
    game_do(&game, WORDS("mouseup", "1"));
    game_wait(&game, "choose_file text title.ini *");
    click_through(&game, WORDS("duplicate", "heading text button settings_2", "undo",
                               "heading text button settings", "add", "heading text button button",
                               "undo", "heading text button settings"));

    const char *copy = scratch_file(OWN "layouts/title.ini", "# Someone else's\n");
    click_through(&game, WORDS("save", "conflict shown"));
    cr_assert_str_eq(file_text(copy), "# Someone else's\n");
    click_through(&game, WORDS("overwrite", "choose_file text title.ini"));
    game_stop(&game, 0);
    cr_assert_str_eq(file_text("data/layouts/title.ini"), shipped);

    game = game_start("800x600", WORDS("breakwater"));
    game_wait_scene(&game, "title");
    cr_assert_gt(game_number(&game, "settings at"), 600);
    game_click(&game, "settings");
    game_wait_scene(&game, "settings");
    game_stop(&game, 0);
}

Test(editors, saved_files_are_reloaded_and_broken_ones_leave_the_last_good_version) {
    scratch_file(OWN "layouts/title.ini", "[button play]\nwidht = 3\n");
    TestGame game = game_start("800x600", WORDS("breakwater"));
    game_wait(&game, "notice title.ini:2: unknown key 'widht': did you mean 'width'?");
    game_wait(&game, "settings shown");

    const char *layout = scratch_file(OWN "layouts/title.ini", "[label new]\ntext = title.play\n");
    game_wait(&game, "new text Play");
    scratch_file(OWN "languages/en/title.ini", "[title]\nplay = Onward\n");
    game_wait(&game, "new text Onward");

    scratch_file(OWN "languages/en/title.ini", "[title]\nplay = Back\nplay = Forth\n");
    game_wait(&game, "notice title.ini:3: there is already a string 'title.play'");
    scratch_file(OWN "layouts/title.ini", "[label newer]\nsize = 1\n");
    game_wait(&game, "notice title.ini:2: size: 1 is out of range (6 to 200)");
    cr_assert(game_says(&game, "new text Onward"));
    scratch_file(OWN "art/interface/icon_coin.svg", "<svg width='32' height='32'>\n<g>\n</svg>");
    game_wait(&game, "notice icon_coin.svg:3: not a usable PNG or SVG image: mismatched tag");

    unlink(layout);
    game_wait(&game, "play text Onward");
    game_stop(&game, 0);
}

Test(editors, a_new_sprite_is_drawn_at_once_and_its_border_is_dragged) {
    TestGame game = game_start("800x600", WORDS("breakwater"));
    game_wait_scene(&game, "title");
    click_through(&game,
                  WORDS("editors", "scene map_editor", "sprite_editor", "scene sprite_editor"));
    scratch_file(OWN "art/slab.svg", "<svg width='40' height='40'><circle r='30'/></svg>");
    char *list = text_format("[sprite skin/slab]\nfile = slab.svg\nborder = 4 ; thin\n%s",
                             file_text("data/art/interface.ini"));
    const char *path = scratch_file(OWN "art/interface.ini", list);
    free(list);
    game_point(&game, "sprites", 0.5, 0.02);
    game_do(&game, WORDS("click", "--repeat", "40", "--delay", "1", "4", "click", "1"));
    game_wait(&game, "picture of skin/slab");
    drag(&game, "picture", 0.1, 0.5, 0.3, 0.5);
    game_wait(&game, "border text 12");
    click_through(&game, WORDS("leave", "unsaved shown", "save_and_leave", "scene title"));
    assert_contains(file_text(path), "border = 12 ; thin\n");
    game_stop(&game, 0);
}
