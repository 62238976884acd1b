// System fonts, found through fontconfig. Each letter comes from the first face that has it.
#pragma once

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

#include "client/platform/pixels.h"
#include "common/base/errors.h"
#include "common/base/hash.h"

enum {
    FONTS_OPEN_MAX = 64,
    FONTS_WIDTHS_KEPT = 8192,
};

typedef struct {
    int face, size;
    TTF_Font *font;
} OpenFont;

// Main thread only. Sizes and widths are in pixels.
typedef struct {
    FcConfig *config;
    FcFontSet *faces; // Best first.
    ARRAY(OpenFont) open;
    struct {
        Hash key;
        int width;
    } widths[FONTS_WIDTHS_KEPT];
} Fonts;

// Needs fonts_deinit either way.
bool fonts_init(Fonts *fonts, Errors *errors);
void fonts_deinit(Fonts *fonts);

int fonts_width(Fonts *fonts, Bytes text, int size);
// The line is centred in the image, with `fonts_margin` pixels before and after it.
SDL_Surface *fonts_render(Fonts *fonts, Bytes text, int size, Colour colour, bool outlined);
int fonts_margin(int size);
