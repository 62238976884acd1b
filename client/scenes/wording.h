// The match's things in the player's language. The language files know the shipped pack by its
// English text, so whatever a pack adds or rewrites is shown as the pack has it.
#pragma once

#include "client/model/memo.h"
#include "client/ui/ui.h"
#include "common/view/facts.h"

// The string whose key is `prefix` and then `name`, as for one of an enum's names.
const char *named_text(const Ui *ui, const char *prefix, const char *name);

// Takes the name or the `about` of any unit, map or difficulty.
const char *pack_text(const Ui *ui, const char *text);
// The rules name their bots in English.
NameText player_text(const Ui *ui, NameText name);
NameText seat_text(const Ui *ui, const View *view, int32_t seat);
const char *refusal_text(const Ui *ui, Refusal refusal);

// As minutes and seconds, with hours if there are any.
NumberText duration_text(int32_t ticks);
// With a comma between thousands, as all our languages write it.
NumberText grouped_text(int64_t amount);

// The rules end a match with lives left only when it is won or given up.
bool was_resigned(const Match *match);
const char *outcome_text(const Ui *ui, const Match *match);
// "Victory with 12 lives", or "Wave 7".
Phrase best_text(const Ui *ui, const Best *best);
