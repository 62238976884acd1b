// A layout shown small, at any window size and language, with handles on the selected widget.
#pragma once

#include "client/ui/screen.h"

// Along one axis: which of a rectangle's two edges follow the pointer.
typedef struct {
    bool near, far;
} Edges;

typedef struct {
    Edges across, down;
} Grip;

// All zeros to start. It must not move.
typedef struct {
    Ui ui; // A shallow copy of the real one.
    Screen screen;
    DrawList frame;
    Spot origin;
    float scale;
    const Widget *selected; // NULL if the layout is empty.
    Spot guides;            // The lines that a drag has snapped to; NAN for none.
} LayoutPreview;

// `ui` has the canvas and the language to show. The selected widget is shown even if it is hidden.
void preview_open(LayoutPreview *preview, const Ui *ui, const Layout *layout, const char *selected);
void preview_deinit(LayoutPreview *preview);
void preview_draw(LayoutPreview *preview, Rect area, DrawList *list);

// Spots and rectangles below are on the previewed canvas.
Spot preview_spot(const LayoutPreview *preview, Spot on_screen);
Rect preview_parent(const LayoutPreview *preview, const Widget *widget);
// Around all its copies.
Rect preview_extent(const LayoutPreview *preview, const Widget *widget);
// Its text was cut short, or it leaves the canvas.
bool preview_overflows(const LayoutPreview *preview, const Widget *widget);

// The smallest widget in view there, or NULL.
const Widget *preview_pick(const LayoutPreview *preview, Spot spot);
// Fails unless the spot is on one of the selected widget's handles.
bool preview_grip(const LayoutPreview *preview, Spot spot, Grip *grip);
// Where the selected widget lies once it is dragged `by` from `start`. Its edges and middle snap to
// those of its parent and siblings, and otherwise to a grid.
Rect preview_drag(LayoutPreview *preview, Rect start, Grip grip, Spot by, bool snapping);
