// Translating what a pack and the rules say.
#include "client/scenes/pack_text.h"

#include "common/base/text.h"

static const char SECTION[] = "pack.";

const char *pack_text(const Ui *ui, const char *text) {
    const Language *english = ui_language(ui, LANGUAGE_DEFAULT);
    for (size_t i = 0; english && i < english->strings.count; i++) {
        const Translation *known = &english->strings.items[i];
        if (strncmp(known->key, SECTION, strlen(SECTION)) == 0 && text_equal(known->text, text)) {
            return ui_text(ui, known->key);
        }
    }
    return text;
}

const char *refusal_text(const Ui *ui, Refusal refusal) {
    char key[64];
    snprintf(key, sizeof key, "refusal.%s", REFUSAL_TEXTS[refusal].name);
    return ui_text_or(ui, key, REFUSAL_TEXTS[refusal].reason);
}
