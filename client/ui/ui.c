// Look-ups in the interface's data.
#include "client/ui/ui.h"

#include "common/base/text.h"

void ui_deinit(Ui *ui) {
    ARRAY_EACH (language, &ui->languages) {
        language_deinit(language);
    }
    ARRAY_EACH (layout, &ui->layouts) {
        layout_deinit(layout);
    }
    ARRAY_EACH (file, &ui->files) {
        free(file->relative);
        ARRAY_FREE(&file->text);
    }
    ARRAY_FREE(&ui->files);
    ARRAY_FREE(&ui->languages);
    ARRAY_FREE(&ui->layouts);
    ARRAY_FREE(&ui->sprites);
}

const Layout *ui_layout(const Ui *ui, const char *name) {
    ARRAY_EACH (layout, &ui->layouts) {
        if (text_equal(layout->name, name)) {
            return layout;
        }
    }
    return NULL;
}

const Language *ui_language(const Ui *ui, const char *code) {
    ARRAY_EACH (language, &ui->languages) {
        if (text_equal(language->code, code)) {
            return language;
        }
    }
    return NULL;
}

const char *ui_text_or(const Ui *ui, const char *key, const char *fallback) {
    const char *codes[] = {ui->settings.language, LANGUAGE_DEFAULT};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        const Language *language = ui_language(ui, codes[i]);
        const char *text = language ? language_find(language, key) : NULL;
        if (text) {
            return text;
        }
    }
    return fallback;
}

const char *ui_text(const Ui *ui, const char *key) {
    return ui_text_or(ui, key, key);
}

const char *ui_translate(const Ui *ui, const char *prefix, const char *text) {
    const Language *english = ui_language(ui, LANGUAGE_DEFAULT);
    for (size_t i = 0; english && i < english->strings.count; i++) {
        const Translation *known = &english->strings.items[i];
        if (strncmp(known->key, prefix, strlen(prefix)) == 0 && text_equal(known->text, text)) {
            return ui_text(ui, known->key);
        }
    }
    return text;
}

Phrase ui_cause(const Ui *ui, const char *error) {
    Buffer shown = {0};
    while (*error && shown.count < PHRASE_SIZE) {
        const char *end = error;
        while (*end && *end != '\n' && strncmp(end, ": ", 2) != 0) {
            end++;
        }
        char *part = text_format("%.*s", (int)(end - error), error);
        int gap = (int)strspn(end, ":\n ");
        buffer_printf(&shown, "%s%.*s", ui_translate(ui, "cause.", part), gap, end);
        error = end + gap;
        free(part);
    }
    Phrase phrase;
    TEXT_COPY(phrase.text, buffer_text(&shown));
    ARRAY_FREE(&shown);
    return phrase;
}

KeyName ui_key_name(const Ui *ui, Action action) {
    KeyName english = ui->device->key_name(ui->device, ui->settings.bindings.keys[action]);
    KeyName name;
    TEXT_COPY(name.text, ui_translate(ui, "key.", english.text));
    return name;
}

void ui_play(const Ui *ui, Sound sound) {
    ui->device->play(ui->device, sound);
}
