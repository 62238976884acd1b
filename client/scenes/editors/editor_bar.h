// The bar above every editor, and the questions that keep work from being lost: editor_bar.ini.
#pragma once

#include "client/scenes/editors/editor.h"

// Says whether the event was the bar's.
bool editor_bar_hear(Editor *editor, const Event *event);
void editor_bar_show(Editor *editor);
// Goes at once if all is saved.
void editor_bar_ask_to_exit(Editor *editor, EditorExit exit);
