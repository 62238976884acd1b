// What stands around the screen editor's preview: the list of widgets, the selected one's keys, and
// the choice of window and language.
#pragma once

#include "client/scenes/editors/editor.h"
#include "client/scenes/editors/layout_preview.h"

void layout_panels_prepare(Scene *scene);
// A shallow copy of the scene's, with the chosen window and language.
Ui layout_panels_ui(Scene *scene);

// Lists the first copy of each widget, above what is in it. Returns how many overflow.
int32_t layout_panels_show_widgets(Scene *scene, const LayoutPreview *preview);
// The widget in that row of the list, or NULL.
const Widget *layout_panels_widget(const LayoutPreview *preview, int32_t row);

// `ini` is the layout's file. `spec` is NULL if that has no widgets.
void layout_panels_show_keys(Editor *editor, const Ini *ini, const WidgetSpec *spec);
// Writes what that field or choice now holds.
void layout_panels_set_key(Editor *editor, const WidgetSpec *spec, const Widget *changed);
