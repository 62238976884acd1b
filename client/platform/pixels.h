// Images in memory. All are 32-bit ARGB with straight alpha, which the renderer copies fastest.
#pragma once

#include <SDL.h>

#include "client/ui/colour.h"
#include "client/ui/geometry.h"

// Transparent. Blitting from it copies, and does not blend.
SDL_Surface *pixels_new(int width, int height);

static inline uint32_t *pixels_row(const SDL_Surface *surface, int y) {
    return (uint32_t *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
}

static inline SDL_Color colour_to_sdl(Colour colour) {
    return (SDL_Color){(Uint8)(colour >> 24), (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                       (Uint8)colour};
}

// Far quicker than lroundf, and called several times for each sprite.
static inline int nearest(float value) {
    return (int)(value + (value < 0 ? -0.5F : 0.5F));
}

// A length that is never lost to rounding: a frame's side, or a text's size.
static inline int whole_pixels(float units, float scale) {
    return nearest(fmaxf(1, units * scale));
}

// Each edge is rounded alone, so rectangles that meet still do.
static inline SDL_Rect rect_to_pixels(Rect rect, float scale) {
    int x = nearest(rect.x * scale);
    int y = nearest(rect.y * scale);
    return (SDL_Rect){x, y, nearest((rect.x + rect.width) * scale) - x,
                      nearest((rect.y + rect.height) * scale) - y};
}

// The smallest part of `area` that holds all its visible pixels.
SDL_Rect pixels_visible(const SDL_Surface *surface, SDL_Rect area);
void pixels_mirror(SDL_Surface *surface, SDL_Rect area);

// That part of a box with smooth, round corners. A thickness of 0 fills it.
SDL_Surface *pixels_box(SDL_Point size, SDL_Rect part, float radius, float thickness,
                        Colour colour);
