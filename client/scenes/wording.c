// Names, refusals, numbers and results in words.
#include "client/scenes/wording.h"

#include "common/base/text.h"

const char *named_text(const Ui *ui, const char *prefix, const char *name) {
    char key[64];
    snprintf(key, sizeof key, "%s%s", prefix, name);
    return ui_text_or(ui, key, name);
}

const char *pack_text(const Ui *ui, const char *text) {
    return ui_translate(ui, "pack.", text);
}

NameText player_text(const Ui *ui, NameText name) {
    NameText shown;
    TEXT_COPY(shown.text, ui_translate(ui, "bot.", name.text));
    return shown;
}

NameText seat_text(const Ui *ui, const View *view, int32_t seat) {
    return player_text(ui, name_text(&view->names[seat]));
}

const char *refusal_text(const Ui *ui, Refusal refusal) {
    return named_text(ui, "refusal.", REFUSAL_TEXTS[refusal].name);
}

NumberText duration_text(int32_t ticks) {
    int32_t seconds = ticks / TICKS_PER_SECOND;
    int32_t minutes = seconds / 60;
    NumberText out;
    if (minutes < 60) {
        snprintf(out.text, sizeof out.text, "%d:%02d", minutes, seconds % 60);
    } else {
        snprintf(out.text, sizeof out.text, "%d:%02d:%02d", minutes / 60, minutes % 60,
                 seconds % 60);
    }
    return out;
}

NumberText grouped_text(int64_t amount) {
    NumberText plain = number_format(amount, 0);
    NumberText out = {""};
    size_t at = 0;
    for (const char *digit = plain.text; *digit && at + 2 < sizeof out.text; digit++) {
        out.text[at++] = *digit;
        if (*digit != '-' && digit[1] && strlen(digit + 1) % 3 == 0) {
            out.text[at++] = ',';
        }
    }
    return out;
}

bool was_resigned(const Match *match) {
    return match->phase == PHASE_DEFEAT && match->lives > 0;
}

const char *outcome_text(const Ui *ui, const Match *match) {
    return ui_text(ui, match->phase == PHASE_VICTORY  ? "results.victory"
                       : was_resigned(match)          ? "results.resigned"
                       : match->phase == PHASE_DEFEAT ? "results.defeat"
                                                      : "replays.unfinished");
}

Phrase best_text(const Ui *ui, const Best *best) {
    const Argument figures[] = {
        {"wave", .number = best->wave}, {"lives", .number = best->lives}, {0}};
    return phrase_fill(ui_text(ui, best->victory ? "lobby.best_victory" : "lobby.best_wave"),
                       figures);
}
