// Turns a draw list into SDL calls. Main thread only.
#pragma once

#include "client/platform/art.h"
#include "client/platform/fonts.h"
#include "client/platform/texture_cache.h"
#include "client/ui/draw.h"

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
// After the window's contents have been lost: the next frame is drawn, changed or not.
void renderer_repeat(Renderer *renderer);
// Likewise, and it drops the images that it has kept.
void renderer_invalidate(Renderer *renderer);
void renderer_deinit(Renderer *renderer);
