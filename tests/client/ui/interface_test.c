// Widgets, geometry, flipbooks, the stage and the shipped layouts, without a window.
#include <errno.h>
#include <uv.h>

#include "client/platform/assets.h"
#include "client/platform/input.h"
#include "client/scenes/scenes.h"
#include "client/scenes/wording.h"
#include "client/ui/nine_slice.h"
#include "client/ui/ui_files.h"
#include "common/base/text.h"
#include "common/files/files.h"
#include "tests/support/suite.h"

static Ui ui;
static Stage stage;
static Errors errors;

static float even_width(Device *device, Bytes text, float size) {
    (void)device;
    return (float)text.size * size / 2.9F;
}

static KeyName any_key(Device *device, Scancode key) {
    (void)device;
    (void)key;
    return (KeyName){"K"};
}

static void silence(Device *device, Sound sound) {
    (void)device;
    (void)sound;
}

static void set_up(void) {
    static Device device = {.text_width = even_width, .key_name = any_key, .play = silence};
    ui.device = &device;
    ui.settings.bindings = bindings_default();
    ui.canvas = canvas_fit((Size){800, 600}, (Size){800, 600}, INTERFACE_PERCENT_MAX);
    assets_read(&ui, "data", &errors);
    stage_init(&stage, &ui, SCENES, &errors);
    assert_no_errors(&errors);
    stage_go(&stage, "settings");
    stage_update(&stage, 0);
}

static void tear_down(void) {
    stage_deinit(&stage);
    ui_deinit(&ui);
}

SUITE(interface, .init = set_up, .fini = tear_down);

static void feed(SDL_Event event) {
    stage_handle(&stage, input_translate(&event, &ui.canvas));
}

static void press(SDL_Scancode place, SDL_Keycode letter) {
    feed((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {place, letter}}});
}

static void use_button(Uint32 type, Point at) {
    feed((SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}});
}

Test(interface, every_language_has_every_string_and_layouts_name_no_other) {
    ARRAY_EACH (language, &ui.languages) {
        ARRAY_EACH (other, &ui.languages) {
            ARRAY_EACH (string, &other->strings) {
                cr_expect(language_find(language, string->key), "%s lacks %s", language->code,
                          string->key);
            }
        }
    }
    ARRAY_EACH (layout, &ui.layouts) {
        ARRAY_EACH (spec, &layout->widgets) {
            cr_expect(!*spec->text || ui_text_or(&ui, spec->text, NULL), "%s", spec->text);
            cr_expect(!*spec->tooltip || ui_text_or(&ui, spec->tooltip, NULL), "%s", spec->tooltip);
            cr_expect(!*spec->image || ui_sprite(&ui, "%s", spec->image), "%s", spec->image);
            cr_expect(!*spec->skin || ui_sprite(&ui, "skin/%s", spec->skin), "%s", spec->skin);
        }
    }
}

Test(interface, every_reason_for_closing_is_translated) {
    for (CloseReason reason = 0; reason < CLOSE_COUNT; reason++) {
        char *key = text_format("closed.%s", CLOSE_TEXTS[reason].name);
        cr_expect(ui_text_or(&ui, key, NULL), "%s", key);
        free(key);
    }
}

Test(interface, words_from_the_system_and_the_rules_are_translated) {
    TEXT_COPY(ui.settings.language, "ko");
    const int causes[] = {UV_ECONNREFUSED, UV_ECONNRESET,  UV_ETIMEDOUT,  UV_EPIPE,
                          UV_EHOSTUNREACH, UV_ENETUNREACH, UV_EAI_NONAME, UV_EAI_AGAIN};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        const char *english = uv_strerror(causes[i]);
        cr_expect_str_neq(ui_translate(&ui, "cause.", english), english);
    }
    cr_expect(text_equal(player_text(&ui, (NameText){"Bot 2"}).text, "봇 2"));
    cr_expect(text_equal(player_text(&ui, (NameText){"Botany"}).text, "Botany"));
}

Test(interface, a_file_error_is_translated_part_by_part) {
    TEXT_COPY(ui.settings.language, "ja");
    const int causes[] = {ENOENT, EACCES, EPERM,  ENOSPC,  EDQUOT, EROFS,
                          EIO,    EFBIG,  EMFILE, ENOTDIR, EISDIR};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        cr_expect_str_neq(ui_translate(&ui, "cause.", strerror(causes[i])), strerror(causes[i]));
    }
    Buffer nothing = {0};
    file_read("data/no: such", 1, &nothing, &errors);
    stage_complain(&stage, &errors);
    cr_expect_str_eq(stage.notice.text,
                     "no: such: 開けません: そのファイルやフォルダーはありません");
}

Test(interface, a_spare_copy_of_a_layout_does_not_take_its_place) {
    cr_assert(
        ui_replace_file(&ui, "layouts/title.old.ini", source_of("old", "[label a]\n"), &errors));
    cr_assert_not_null(layout_find(ui_layout(&ui, "title"), "play"));
}

Test(interface, a_broken_data_file_is_refused_with_its_line) {
    const char *const cases[][3] = {
        {"layouts/a.ini", "[label a]\n[button a]\n", "a.ini:2: 'a' is already on line 1"},
        {"layouts/a.ini", "[label a]\nparent=b\n[panel b]\n", "a.ini:1: parent: there is no 'b'"},
        {"layouts/a.ini", "[panel a]\nrepeat=2\n[label b]\nparent=a\nrepeat=2\n",
         "a.ini:3: repeat"},
        {"layouts/a.ini", "[slider a]\nleast=5\nmost=5\n", "'least' must be below 'most'"},
        {"layouts/a.ini", "[label]\n", "this needs a name"},
        {"layouts/a.ini", "[screen]\nfocus=a\n", "a.ini:1: focus: there is no widget 'a'"},
        {"art/a.ini", "[picture a]\n", "expected a heading like"},
        {"art/a.ini", "[sprite icon/coin]\nfile=a.svg\n", "there is already a sprite"},
        {"languages/fr/a.ini", "play=Jouer\n", "under a one-word heading"},
        {"languages/fr/a.ini", "[title]\nplay+=Jouer\n", "a.ini:2: there is no 'title.play' to"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_assert_not(ui_replace_file(&ui, cases[i][0], source_of("a.ini", cases[i][1]), &errors));
        assert_error(&errors, cases[i][2]);
        errors_deinit(&errors);
    }
    cr_assert(!ui_layout(&ui, "a") && !ui_language(&ui, "fr"));
}

Test(interface, japanese_wraps_between_letters_but_not_before_a_full_stop) {
    const char *text = "あいう。えお";
    float three_letters = text_width(&ui, bytes_of_text("あいう"), 20);
    DrawList list = {0};
    draw_begin(&list, ui.canvas.bounds);
    draw_text(&list, &ui, text, (Rect){0, 0, three_letters + 1, 99}, (TextStyle){20, .wrap = true});
    cr_assert_str_eq(buffer_text(&list.text), text);
    cr_assert_eq(list.commands.count, 3);
    cr_assert_eq(list.commands.items[0].text.length, strlen("あい"));
    draw_list_deinit(&list);
}

Test(interface, a_field_is_edited_by_letter_and_word_and_keeps_out_control_characters) {
    screen_focus(&stage.scene->screen, scene_widget(stage.scene, "name"));
    feed((SDL_Event){.text = {SDL_TEXTINPUT, .text = "Ann\t é Lee\xff"}});
    feed((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_LEFT, SDLK_LEFT, KMOD_CTRL}}});
    press(SDL_SCANCODE_LEFT, SDLK_LEFT);
    feed((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_LEFT, SDLK_LEFT, KMOD_SHIFT}}});
    feed((SDL_Event){.text = {SDL_TEXTINPUT, .text = "B"}});
    press(SDL_SCANCODE_HOME, SDLK_HOME);
    press(SDL_SCANCODE_DELETE, SDLK_DELETE);
    cr_assert_str_eq(ui.settings.name, "nn B Lee");
}

Test(interface, thousands_are_grouped) {
    cr_expect(text_equal(grouped_text(999).text, "999"));
    cr_expect(text_equal(grouped_text(1000).text, "1,000"));
    cr_expect(text_equal(grouped_text(-123456789).text, "-123,456,789"));
}

Test(interface, the_first_scene_shows_from_the_first_frame) {
    cr_assert_not(stage_is_fading(&stage));
}

Test(interface, every_layout_fits_the_smallest_canvas) {
    ui.canvas.bounds = (Rect){0, 0, CANVAS_WIDTH_MIN, CANVAS_HEIGHT_MIN};
    ARRAY_EACH (layout, &ui.layouts) {
        Screen screen = {0};
        screen_open(&screen, &ui, layout);
        ARRAY_EACH (widget, &screen.widgets) {
            Rect seen = rect_overlap(widget->rect, ui.canvas.bounds);
            cr_expect(widget->spec.bleed || seen.width + seen.height >
                                                widget->rect.width + widget->rect.height - 0.1F,
                      "%s: %s", layout->name, widget->spec.name);
        }
        screen_close(&screen);
    }
}

Test(interface, a_click_lands_at_any_density_and_fires_on_release_inside) {
    for (int halves = 2; halves <= 4; halves++) {
        float density = (float)halves / 2;
        ui.canvas = canvas_fit((Size){2000, 600}, (Size){2000 * density, 600 * density}, 100);
        stage_resize(&stage);
        Rect drawn = scene_widget(stage.scene, "fullscreen")->rect;
        float factor = ui.canvas.scale / density;
        Point at = {(int32_t)(rect_centre(drawn).x * factor),
                    (int32_t)(rect_centre(drawn).y * factor)};
        bool before = ui.settings.fullscreen;
        use_button(SDL_MOUSEBUTTONDOWN, at);
        use_button(SDL_MOUSEBUTTONUP, (Point){0, 0});
        use_button(SDL_MOUSEBUTTONDOWN, at);
        cr_assert_eq(ui.settings.fullscreen, before);
        use_button(SDL_MOUSEBUTTONUP, at);
        cr_assert_neq(ui.settings.fullscreen, before);
    }
}

Test(interface, keys_during_composition_reach_nothing_else) {
    screen_focus(&stage.scene->screen, scene_widget(stage.scene, "name"));
    feed((SDL_Event){.text = {SDL_TEXTINPUT, .text = "한글"}});
    feed((SDL_Event){.edit = {SDL_TEXTEDITING, .text = "ㄴ"}});
    press(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
    press(SDL_SCANCODE_ESCAPE, SDLK_ESCAPE);
    cr_assert_str_eq(ui.settings.name, "한글");
    cr_assert_null(stage.next);
    feed((SDL_Event){.edit = {SDL_TEXTEDITING}});
    press(SDL_SCANCODE_BACKSPACE, SDLK_BACKSPACE);
    cr_assert_str_eq(ui.settings.name, "한");
}

Test(interface, an_action_follows_the_place_of_a_key_on_any_layout) {
    const SDL_Keycode on_that_key[] = {'q', 'a', 0x439};
    for (size_t i = 0; i < COUNT_OF(on_that_key); i++) {
        SDL_Event raw = {.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_Q, on_that_key[i]}}};
        Scancode key = input_translate(&raw, &ui.canvas).key;
        cr_assert_eq(bindings_action(&ui.settings.bindings, key), ACTION_UPGRADE_A);
    }
}

Test(interface, scenes_switch_in_the_dark_and_an_overlay_outlasts_them) {
    stage_update(&stage, 1);
    stage_set_overlay(&stage, "help");
    stage_go(&stage, "loading");
    stage_update(&stage, 0.05F);
    cr_assert_str_eq(stage.scene->type->name, "settings");
    stage_update(&stage, 1);
    cr_assert_str_eq(stage.scene->type->name, "loading");
    cr_assert(stage_is_fading(&stage));
    cr_assert_str_eq(stage.overlay->type->name, "help");
}

Test(interface, text_is_not_cut_in_a_box_made_from_its_own_width) {
    DrawList list = {0};
    for (int size = 10; size < 60; size++) {
        TextStyle style = {.size = (float)size};
        float width = text_extent(&ui, "Default keys", 1000, style).width;
        draw_begin(&list, ui.canvas.bounds);
        draw_text(&list, &ui, "Default keys", (Rect){0, 0, nextafterf(width, 0), 99}, style);
        cr_assert_str_eq(buffer_text(&list.text), "Default keys");
    }
    draw_list_deinit(&list);
}

Test(interface, nine_slices_cover_any_size_with_unstretched_corners) {
    for (int side = 1; side < 80; side++) {
        Slice pieces[NINE_SLICE_PIECES_MAX];
        int count = nine_slice((Size){32, 32}, 11, (Rect){3, 5, (float)side, 50}, pieces);
        float area = 0;
        for (int i = 0; i < count; i++) {
            area += pieces[i].to.width * pieces[i].to.height;
        }
        cr_assert_eq(area, (float)side * 50);
        cr_assert_eq(pieces[0].from.width, pieces[0].to.width);
        cr_assert_eq(pieces[count - 1].from.width, pieces[count - 1].to.width);
    }
}

Test(interface, flipbooks_follow_the_time) {
    Sprites sprites = {0};
    const char *text = "[sprite a]\nfile=a##.png\nframes=4\n"
                       "[sprite b]\nfile=b.svg\nframes=4\nrate=2\nloop=no\n";
    cr_assert(sprites_read(&sprites, source_of("art.ini", text), &errors));
    cr_assert_eq(sprite_frame(sprites_find(&sprites, "a"), 0.25), 2);
    cr_assert_eq(sprite_frame(sprites_find(&sprites, "b"), 0.6), 1);
    cr_assert_eq(sprite_frame(sprites_find(&sprites, "b"), 60), 3);
    char *file = sprite_file(sprites_find(&sprites, "a"), 2);
    cr_assert_str_eq(file, "a03.png");
    free(file);
    ARRAY_FREE(&sprites);
}
