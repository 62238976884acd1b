// Translating what a pack and the rules say.
#include "client/scenes/pack_text.h"

#include "common/base/text.h"

const char *pack_text(const Ui *ui, const char *text) {
    return ui_translate(ui, "pack.", text);
}

NameText player_text(const Ui *ui, NameText name) {
    NameText shown;
    TEXT_COPY(shown.text, ui_translate(ui, "bot.", name.text));
    return shown;
}

const char *refusal_text(const Ui *ui, Refusal refusal) {
    char key[64];
    snprintf(key, sizeof key, "refusal.%s", REFUSAL_TEXTS[refusal].name);
    return ui_text_or(ui, key, REFUSAL_TEXTS[refusal].reason);
}
