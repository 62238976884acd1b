// A pack's names and descriptions in the player's language. The language files know the shipped
// ones by their English text, so whatever a pack adds or rewrites is shown as the pack has it.
#pragma once

#include "client/ui/ui.h"
#include "common/view/command.h"
#include "common/view/facts.h"

// Takes the name or the `about` of any unit, map or difficulty.
const char *pack_text(const Ui *ui, const char *text);
// The rules name their bots in English.
NameText player_text(const Ui *ui, NameText name);
const char *refusal_text(const Ui *ui, Refusal refusal);
