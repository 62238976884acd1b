// Reads and writes the settings file.
#include "client/platform/settings_file.h"

#include <SDL.h>

#include "client/platform/memo_files.h"
#include "client/ui/ui.h"
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/files/files.h"

static const Key KEYS[] = {
    {KEY_TEXT(Settings, "name", name)},
    {KEY_TEXT(Settings, "language", language)},
    {KEY_NUMBER(Settings, "music", music_percent, 0, PERCENT)},
    {KEY_NUMBER(Settings, "effects", effects_percent, 0, PERCENT)},
    {KEY_NUMBER(Settings, "interface_scale", interface_percent, INTERFACE_PERCENT_MIN,
                INTERFACE_PERCENT_MAX)},
    {KEY_FLAG(Settings, "fullscreen", fullscreen)},
    {KEY_FLAG(Settings, "reduced_motion", reduced_motion)},
    {KEY_FLAG(Settings, "taught", taught)},
};

Settings settings_default(void) {
    return (Settings){.language = LANGUAGE_DEFAULT,
                      .music_percent = 50,
                      .effects_percent = 70,
                      .interface_percent = PERCENT,
                      .bindings = bindings_default()};
}

static void read_binding(Bindings *bindings, const IniEntry *entry, Errors *errors) {
    int action = choice_find(ACTION_NAMES, entry->key);
    if (action < ACTION_FIRST_REBINDABLE) {
        errors_add(errors, entry->place, "unknown action '%s'", entry->key);
    } else if (!bindings_set(bindings, (Action)action,
                             (Scancode)SDL_GetScancodeFromName(entry->value))) {
        errors_add(errors, entry->place, "'%s' is not a key that can be bound", entry->value);
    }
}

bool settings_load(Settings *settings, const char *path, Errors *errors) {
    size_t errors_before = errors->count;
    Buffer text = {0};
    Ini ini = {0};
    if (file_exists(path) && file_read(path, TEXT_FILE_BYTES_MAX, &text, errors)) {
        ini_read(&ini, (Source){path, buffer_bytes(&text)}, errors);
    }
    ARRAY_EACH (section, &ini) {
        if (text_equal(section->kind, "keys")) {
            ARRAY_EACH (entry, &section->entries) {
                read_binding(&settings->bindings, entry, errors);
            }
        } else {
            keys_read(KEYS_OF(KEYS), section, settings, errors);
        }
    }
    text_to_id(settings->language);
    char *name = text_sanitise(bytes_of_text(settings->name));
    TEXT_COPY(settings->name, name);
    free(name);
    ini_deinit(&ini);
    ARRAY_FREE(&text);
    return errors->count == errors_before;
}

// INI has no escapes: " ;" starts a comment, and quotes around a value are dropped. A no-break
// space prevents either, and loading makes it plain or trims it.
static Settings with_name_shielded(Settings settings) {
    static const char NO_BREAK[] = "\u00A0";
    Buffer name = {0};
    for (const char *at = settings.name; *at; at++) {
        bool starts_comment = at[0] == ' ' && at[1] == ';';
        buffer_append(&name,
                      starts_comment ? bytes_of_text(NO_BREAK) : (Bytes){(const uint8_t *)at, 1});
    }
    buffer_append(&name, bytes_of_text(*settings.name == '"' ? NO_BREAK : ""));
    TEXT_COPY(settings.name, buffer_text(&name));
    ARRAY_FREE(&name);
    return settings;
}

bool settings_save(const Settings *settings, const char *path, Errors *errors) {
    Settings shielded = with_name_shielded(*settings);
    Buffer text = {0};
    buffer_printf(&text, "[settings]\n");
    keys_write(KEYS_OF(KEYS), &shielded, NULL, &text);
    buffer_printf(&text, "\n# Keys are named by their place on a US keyboard.\n[keys]\n");
    for (Action action = ACTION_FIRST_REBINDABLE; action < ACTION_COUNT; action++) {
        buffer_printf(&text, "%s=%s\n", ACTION_NAMES[action],
                      SDL_GetScancodeName((SDL_Scancode)settings->bindings.keys[action]));
    }
    bool saved = private_file_save(path, buffer_bytes(&text), errors);
    ARRAY_FREE(&text);
    return saved;
}

bool settings_equal(const Settings *a, const Settings *b) {
    Buffer differences = {0};
    keys_write(KEYS_OF(KEYS), a, b, &differences);
    bool equal =
        differences.count == 0 && memcmp(&a->bindings, &b->bindings, sizeof a->bindings) == 0;
    ARRAY_FREE(&differences);
    return equal;
}
