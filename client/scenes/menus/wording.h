// Phrases that several menus share.
#pragma once

#include "client/model/card.h"
#include "client/ui/ui.h"
#include "common/base/number.h"

// As minutes and seconds, with hours if there are any.
NumberText duration_text(int32_t ticks);
// "Victory with 12 lives", or "Wave 7".
Phrase best_text(const Ui *ui, const Best *best);
// With a comma between thousands, as all our languages write it.
NumberText grouped_text(int64_t amount);
// The rules end a match with lives left only when it is won or given up.
bool was_resigned(const Match *match);
const char *outcome_text(const Ui *ui, const Match *match);
