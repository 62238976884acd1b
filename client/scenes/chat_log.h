// A room's chat, and its comings and goings.
#pragma once

#include "client/model/company.h"
#include "client/ui/screen.h"
#include "common/wire/viewer.h"

Phrase chat_line_text(const Ui *ui, const ChatLine *line);
// The latest lines that fit, wrapped, with the newest at the bottom.
void chat_log_draw(DrawList *list, const Ui *ui, const Company *company, Rect area);
// Sends what is typed in the field, and empties it. Fails if there was nothing.
bool chat_say(Viewer *viewer, Widget *field);
// For the report: "line TEXT" for each line.
void chat_log_describe(const Ui *ui, const Company *company, Buffer *out);
