// Phrases that several menus share.
#pragma once

#include "client/model/card.h"
#include "client/ui/ui.h"
#include "common/base/number.h"

// As minutes and seconds, with hours if there are any.
NumberText duration_text(int32_t ticks);
// "Victory with 12 lives", or "Wave 7".
Phrase best_text(const Ui *ui, const Best *best);
