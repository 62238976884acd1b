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

// `outside` is how far the pixel's centre lies beyond the shape's edge.
static uint32_t shade(Colour colour, float outside) {
    float cover = outside >= 0.5F ? 0 : outside <= -0.5F ? 1 : 0.5F - outside;
    return (uint32_t)nearest(cover * (float)(colour & 0xffU)) << 24 | colour >> 8;
}

static float length_of(float x, float y) {
    return sqrtf(x * x + y * y);
}

SDL_Surface *pixels_box(int width, int height, float radius, float thickness, Colour colour) {
    SDL_Surface *surface = pixels_new(width, height);
    Spot half = {(float)width / 2, (float)height / 2};
    radius = clampf(radius, 0.5F, fminf(half.x, half.y));
    // One quarter is worked out, and mirrored into the others.
    for (int y = 0; y < (height + 1) / 2; y++) {
        uint32_t *row = pixels_row(surface, y);
        float into_corner = fmaxf(0, radius - (float)y - 0.5F);
        for (int x = 0; x < (width + 1) / 2; x++) {
            float across = radius - (float)x - 0.5F;
            float outside = length_of(across > 0 ? across : 0, into_corner) - radius;
            if (thickness > 0) {
                outside = fabsf(outside + thickness / 2) - thickness / 2;
            }
            row[x] = row[width - 1 - x] = shade(colour, outside);
        }
        memmove(pixels_row(surface, height - 1 - y), row, (size_t)surface->pitch);
    }
    return surface;
}
