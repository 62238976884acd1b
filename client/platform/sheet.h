// Decodes one image file, SVG or PNG, at the size at which it will be shown. Any thread may.
#pragma once

#include "client/platform/pixels.h"
#include "common/base/errors.h"

enum {
    SHEET_FILE_BYTES_MAX = 16 << 20,
    FRAME_PIXELS_MAX = 8192, // Each way. A whole sheet has at most the area of such a frame.
};

// A row of equal frames.
typedef struct {
    SDL_Surface *surface; // Freed by the caller.
    Size frame_units;
    int frame_width, frame_height;
} Sheet;

// `scale` is in pixels to a unit of the art. At 0 the file is only checked and measured, which is
// far quicker, and there is no surface.
bool sheet_load(Sheet *sheet, const char *path, int frames, float scale, Errors *errors);
