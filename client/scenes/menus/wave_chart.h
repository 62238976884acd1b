// A bar for the gold of each wave, and a mark on each that cost lives.
#pragma once

#include "client/ui/typeset.h"
#include "common/view/view.h"

// Pointing at a bar gives its figures.
void wave_chart_draw(DrawList *list, const Ui *ui, const View *view, Rect area, Spot pointer);
