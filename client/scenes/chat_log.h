// A room's chat and comings and goings, in the player's language.
#pragma once

#include "client/model/company.h"
#include "client/ui/typeset.h"

Phrase chat_line_text(const Ui *ui, const ChatLine *line);
// The latest lines that fit, wrapped, with the newest at the bottom.
void chat_log_draw(DrawList *list, const Ui *ui, const Company *company, Rect area);
// For the report: "line TEXT" for each line.
void chat_log_describe(const Ui *ui, const Company *company, Buffer *out);
