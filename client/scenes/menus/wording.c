// Durations and results in words.
#include "client/scenes/menus/wording.h"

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

Phrase best_text(const Ui *ui, const Best *best) {
    const Argument figures[] = {
        {"wave", .number = best->wave}, {"lives", .number = best->lives}, {0}};
    return phrase_fill(ui_text(ui, best->victory ? "lobby.best_victory" : "lobby.best_wave"),
                       figures);
}
