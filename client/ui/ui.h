// What all screens share: the data files, the settings, the canvas and the device.
#pragma once

#include "client/ui/canvas.h"
#include "client/ui/device.h"
#include "client/ui/layout.h"
#include "client/ui/settings.h"
#include "client/ui/sprites.h"

#define LANGUAGE_DEFAULT "en"

// The last good text of a data file.
typedef struct {
    char *relative;
    Buffer text;
} UiFile;

typedef struct {
    Sprites sprites;
    ARRAY(Language) languages;
    ARRAY(Layout) layouts;
    ARRAY(UiFile) files;

    Settings settings;
    Canvas canvas;
    Device *device;
    double seconds;       // Since the program began; it advances by each frame's clamped step.
    bool unattended;      // Nobody seems to be there, so what only decorates may stand still.
    bool keyboard_in_use; // The focus ring shows only then.
} Ui;

void ui_deinit(Ui *ui);

// NULL if there is none.
const Layout *ui_layout(const Ui *ui, const char *name);
const Language *ui_language(const Ui *ui, const char *code);
#define ui_sprite(ui, ...) sprites_find(&(ui)->sprites, __VA_ARGS__)

// The string in the player's language, else in English, else `fallback`.
const char *ui_text_or(const Ui *ui, const char *key, const char *fallback);
// Falls back on the key itself.
const char *ui_text(const Ui *ui, const char *key);
// For English from elsewhere: the string that says just that under a key with this prefix, in the
// player's language. Any other text comes back as it is.
const char *ui_translate(const Ui *ui, const char *prefix, const char *text);
// An error such as "cannot save: Permission denied", with each part that is under [cause]
// translated.
Phrase ui_cause(const Ui *ui, const char *error);

// A string with its arguments filled in. It lasts until the end of the statement:
//     TR(ui, "match.gift", {"name", .text = name}, {"gold", .number = 50})
#define TR(ui, key, ...) (phrase_fill(ui_text(ui, key), (const Argument[]){__VA_ARGS__, {0}}).text)

KeyName ui_key_name(const Ui *ui, Action action);
// Call it freely: a sound that is asked for too often is skipped.
void ui_play(const Ui *ui, Sound sound);
