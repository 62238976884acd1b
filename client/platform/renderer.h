// Turns a draw list into SDL calls. Main thread only.
#pragma once

#include "client/platform/art.h"
#include "client/platform/fonts.h"
#include "client/platform/texture_cache.h"

// Set the first three members; the rest start as zeros.
typedef struct {
    SDL_Renderer *sdl;
    Art *art;
    Fonts *fonts;

    TextureCache cache;
    Hash last_frame;
    const DrawList *list;
    float scale;
    SDL_Point origin; // Of the layer that is being drawn, in pixels.
} Renderer;

// `scale` is in pixels a unit. Draws nothing, and says so, if the frame would be the same as the
// last. The caller presents it.
bool renderer_draw(Renderer *renderer, const DrawList *list, float scale);
// After the window's contents, or the layers', have been lost.
void renderer_invalidate(Renderer *renderer);
void renderer_deinit(Renderer *renderer);

// The size at which text of `size` units is rendered.
static inline int text_pixel_size(float size, float scale) {
    return nearest(fmaxf(1, size * scale));
}
