// The settings, saved and read back.
#include "client/platform/settings_file.h"

#include <SDL.h>

#include "client/platform/input.h"
#include "common/base/text.h"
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

Test(settings_file, a_name_is_the_same_next_time_whatever_its_signs) {
    static const char *const NAMES[] = {"",        "Ann ;)",  "; ; ;", "\"Ann\"",    "\"\"",
                                        "\"A ;\"", "Ann # 2", "#",     "[a] = b: c", "바다 ;"};
    const char *path = scratch_path("settings.ini");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Settings saved = settings_default();
        Settings loaded = settings_default();
        Errors errors = {0};
        TEXT_COPY(saved.name, NAMES[i]);
        settings_save(&saved, path, &errors);
        settings_load(&loaded, path, &errors);
        assert_no_errors(&errors);
        cr_assert_str_eq(loaded.name, NAMES[i]);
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
