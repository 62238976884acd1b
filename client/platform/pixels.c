// Makes, trims and paints images.
#include "client/platform/pixels.h"

#include "common/base/number.h"

SDL_Surface *pixels_new(int width, int height) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, max32(1, width), max32(1, height), 32,
                                                          SDL_PIXELFORMAT_ARGB8888);
    if (!surface) {
        abort(); // Out of memory.
    }
    SDL_SetSurfaceBlendMode(surface, SDL_BLENDMODE_NONE);
    return surface;
}

SDL_Rect pixels_visible(const SDL_Surface *surface, SDL_Rect area) {
    SDL_Rect visible = {area.x, area.y, 0, 0};
    for (int y = area.y; y < area.y + area.h; y++) {
        const uint32_t *row = pixels_row(surface, y);
        int left = area.x;
        int right = area.x + area.w;
        while (left < right && row[left] >> 24 == 0) {
            left++;
        }
        while (left < right && row[right - 1] >> 24 == 0) {
            right--;
        }
        SDL_UnionRect(&visible, &(SDL_Rect){left, y, right - left, 1}, &visible);
    }
    return visible;
}

void pixels_mirror(SDL_Surface *surface, SDL_Rect area) {
    for (int y = area.y; y < area.y + area.h; y++) {
        uint32_t *row = pixels_row(surface, y);
        for (int left = area.x, right = area.x + area.w - 1; left < right; left++, right--) {
            uint32_t pixel = row[left];
            row[left] = row[right];
            row[right] = pixel;
        }
    }
}

// `outside` is how far the pixel's centre lies beyond the shape's edge.
static uint32_t shade(Colour colour, float outside) {
    float cover = outside >= 0.5F ? 0 : outside <= -0.5F ? 1 : 0.5F - outside;
    return (uint32_t)nearest(cover * (float)(colour & 0xffU)) << 24 | colour >> 8;
}

static float length_of(float x, float y) {
    return sqrtf(x * x + y * y);
}

// How far the middle of a pixel lies within the corners at either end of a side.
static float into_corner(int at, int side, float radius) {
    float depth = radius - (float)min32(at, side - 1 - at) - 0.5F;
    return depth > 0 ? depth : 0;
}

SDL_Surface *pixels_box(SDL_Point size, SDL_Rect part, float radius, float thickness,
                        Colour colour) {
    SDL_Surface *surface = pixels_new(part.w, part.h);
    radius = clampf(radius, 0.5F, (float)min32(size.x, size.y) / 2);
    for (int y = 0; y < part.h; y++) {
        uint32_t *row = pixels_row(surface, y);
        float down = into_corner(part.y + y, size.y, radius);
        for (int x = 0; x < part.w; x++) {
            float outside = length_of(into_corner(part.x + x, size.x, radius), down) - radius;
            if (thickness > 0) {
                outside = fabsf(outside + thickness / 2) - thickness / 2;
            }
            row[x] = shade(colour, outside);
        }
    }
    return surface;
}
