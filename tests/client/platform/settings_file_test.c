// The settings, saved and read back.
#include "client/platform/settings_file.h"

#include <SDL.h>

#include "client/platform/input.h"
#include "tests/support/suite.h"

SUITE(settings_file);

Test(settings_file, every_key_that_can_be_pressed_and_bound_is_the_same_key_next_time) {
    const char *path = scratch_path("settings.ini");
    for (SDL_Scancode place = 0; place < SDL_NUM_SCANCODES; place++) {
        SDL_Event press = {.key = {SDL_KEYDOWN, .keysym = {place}}};
        Settings saved = settings_default();
        if (bindings_set(&saved.bindings, ACTION_SHOP, input_translate(&press, NULL).key)) {
            Settings loaded = settings_default();
            Errors errors = {0};
            settings_save(&saved, path, &errors);
            settings_load(&loaded, path, &errors);
            cr_expect(errors.count == 0 && settings_equal(&saved, &loaded), "key %d, '%s'", place,
                      SDL_GetScancodeName(place));
            errors_deinit(&errors);
        }
    }
}

Test(settings_file, bad_lines_are_named_and_good_ones_are_taken) {
    const char *path = scratch_file("settings.ini", "[settings]\nmusic = 101\neffects = 5\n"
                                                    "[keys]\nfly = F\nshop = Tab\nsell = K\n");
    Settings settings = settings_default();
    Errors errors = {0};
    cr_assert_not(settings_load(&settings, path, &errors));
    assert_error(&errors, "settings.ini:2: music");
    assert_error(&errors, "settings.ini:5: unknown action 'fly'");
    assert_error(&errors, "settings.ini:6: 'Tab' is not a key that can be bound");
    cr_assert_eq(settings.music_percent, settings_default().music_percent);
    cr_assert_eq(settings.effects_percent, 5);
    cr_assert_eq(bindings_action(&settings.bindings, SDL_SCANCODE_K), ACTION_SELL);
    errors_deinit(&errors);
}
