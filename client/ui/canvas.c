// Window points, pixels and canvas units.
#include "client/ui/canvas.h"

#include "common/base/number.h"

static const Size USUAL_ROOM = {1024, 720};

static float scale_to_hold(Size pixels, Size room) {
    return fminf(pixels.width / room.width, pixels.height / room.height);
}

Canvas canvas_fit(Size window_points, Size pixels, int interface_percent) {
    float wanted = scale_to_hold(pixels, USUAL_ROOM) * (float)interface_percent / PERCENT;
    float scale = fminf(wanted, scale_to_hold(pixels, (Size){CANVAS_WIDTH_MIN, CANVAS_HEIGHT_MIN}));
    return (Canvas){.bounds = {0, 0, pixels.width / scale, pixels.height / scale},
                    .scale = scale,
                    .density = pixels.width / window_points.width};
}

Spot canvas_from_window(const Canvas *canvas, Spot window_point) {
    float factor = canvas->density / canvas->scale;
    return (Spot){window_point.x * factor, window_point.y * factor};
}

Rect canvas_to_window(const Canvas *canvas, Rect rect) {
    float factor = canvas->scale / canvas->density;
    return (Rect){rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor};
}

float canvas_snap(const Canvas *canvas, float units) {
    // The margin keeps a length that is already whole from losing a pixel to rounding.
    return floorf(units * canvas->scale + 0.01F) / canvas->scale;
}
