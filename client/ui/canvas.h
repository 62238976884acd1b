// The space that scenes draw in. It always fills the window, and is 1280x720 units in a 16:9 one,
// however many pixels that has.
#pragma once

#include "client/ui/geometry.h"

enum {
    // No window or interface scale gives less room, so a layout that fits this fits everywhere.
    CANVAS_WIDTH_MIN = 960,
    CANVAS_HEIGHT_MIN = 600,
};

typedef struct {
    Rect bounds;
    float scale;   // Pixels a unit.
    float density; // Pixels a window point; above 1 on a dense screen.
} Canvas;

Canvas canvas_fit(Size window_points, Size pixels, int interface_percent);

Spot canvas_from_window(const Canvas *canvas, Spot window_point);
Rect canvas_to_window(const Canvas *canvas, Rect rect);

// Rounds a length or position down to whole pixels, so that tiles meet without seams.
float canvas_snap(const Canvas *canvas, float units);
