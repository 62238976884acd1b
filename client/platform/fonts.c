// Splits text into runs of one face, and measures and renders them.
#include "client/platform/fonts.h"

#include "client/ui/letters.h"
#include "common/base/number.h"

// After these comes whatever else fontconfig knows.
#define PREFERRED_FACES "Quicksand,WenQuanYi Micro Hei,Noto Sans CJK JP,sans\\-serif:bold"

bool fonts_init(Fonts *fonts, Errors *errors) {
    fonts->config = FcInitLoadConfigAndFonts();
    FcPattern *pattern = FcNameParse((const FcChar8 *)PREFERRED_FACES);
    FcPatternAddBool(pattern, FC_OUTLINE, FcTrue);
    FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    fonts->faces = FcFontSort(fonts->config, pattern, FcTrue, NULL, &result);
    FcPatternDestroy(pattern);
    if (TTF_Init() != 0) {
        return errors_add(errors, (Place){"breakwater", 0}, "%s", TTF_GetError());
    }
    return (fonts->faces && fonts->faces->nfont > 0) ||
           errors_add(errors, (Place){"breakwater", 0},
                      "no font is installed: try fonts-quicksand");
}

static void close_all(Fonts *fonts) {
    ARRAY_EACH (open, &fonts->open) {
        TTF_CloseFont(open->font);
    }
    ARRAY_FREE(&fonts->open);
}

void fonts_deinit(Fonts *fonts) {
    close_all(fonts);
    TTF_Quit();
    if (fonts->faces) {
        FcFontSetDestroy(fonts->faces);
    }
    FcConfigDestroy(fonts->config);
}

// A face of bitmaps, as colour emoji are, comes in its own sizes whatever is asked for.
static bool can_draw(const FcPattern *face, int32_t letter) {
    FcBool has_outlines = FcFalse;
    FcCharSet *letters;
    FcPatternGetBool(face, FC_OUTLINE, 0, &has_outlines);
    return has_outlines && FcPatternGetCharSet(face, FC_CHARSET, 0, &letters) == FcResultMatch &&
           FcCharSetHasChar(letters, (FcChar32)letter);
}

// If none has it, the first face draws its box for a missing letter.
static int face_for(const Fonts *fonts, const char *text) {
    int32_t letter = letter_at(text).code;
    for (int face = 0; face < fonts->faces->nfont; face++) {
        if (can_draw(fonts->faces->fonts[face], letter)) {
            return face;
        }
    }
    return 0;
}

// NULL if the file cannot be read.
static TTF_Font *font_at(Fonts *fonts, int face, int size) {
    ARRAY_EACH (open, &fonts->open) {
        if (open->face == face && open->size == size) {
            return open->font;
        }
    }
    if (fonts->open.count == FONTS_OPEN_MAX) {
        close_all(fonts);
    }
    FcChar8 *file = NULL;
    int index = 0;
    FcPatternGetString(fonts->faces->fonts[face], FC_FILE, 0, &file);
    FcPatternGetInteger(fonts->faces->fonts[face], FC_INDEX, 0, &index);
    TTF_Font *font = TTF_OpenFontIndex((const char *)file, size, index);
    if (font) {
        TTF_SetFontHinting(font, TTF_HINTING_LIGHT_SUBPIXEL);
        ARRAY_PUSH(&fonts->open, (OpenFont){face, size, font});
    }
    return font;
}

static void blend_onto(SDL_Surface *from, SDL_Surface *to, int x, int y) {
    SDL_SetSurfaceBlendMode(from, SDL_BLENDMODE_BLEND);
    SDL_BlitSurface(from, NULL, to, &(SDL_Rect){x, y, 0, 0});
}

static bool is_thin(const Fonts *fonts, int face) {
    int weight = FC_WEIGHT_BOLD;
    FcPatternGetInteger(fonts->faces->fonts[face], FC_WEIGHT, 0, &weight);
    return weight < FC_WEIGHT_DEMIBOLD;
}

// SDL_ttf's own bold smears by a tenth of the size, which clogs small ideographs. A second coat
// fills the soft edges of each stroke instead, and only large text is spread by whole pixels.
static void embolden(SDL_Surface *glyphs, SDL_Surface *onto, int x, int y, int size) {
    const int size_a_pixel = 26;
    int spread = size / size_a_pixel;
    for (int down = 0; down <= spread; down++) {
        for (int across = 0; across <= spread; across++) {
            blend_onto(glyphs, onto, x + across, y + down - spread / 2);
        }
    }
}

static void paint_run(TTF_Font *font, bool thin, const char *run, SDL_Surface *onto, int x,
                      int size) {
    // Puts the middle of a capital letter, and of an ideograph, on the middle of the image.
    int baseline = onto->h / 2 + nearest((float)size * 0.36F);
    SDL_Surface *glyphs = TTF_RenderUTF8_Blended(font, run, colour_to_sdl(COLOUR_WHITE));
    if (glyphs) {
        blend_onto(glyphs, onto, x, baseline - TTF_FontAscent(font));
        if (thin) {
            embolden(glyphs, onto, x, baseline - TTF_FontAscent(font), size);
        }
        SDL_FreeSurface(glyphs);
    }
}

// Returns the line's width, and paints it in white if there is something to paint `onto`.
static int set_line(Fonts *fonts, Bytes line, int size, SDL_Surface *onto) {
    char *text = bytes_to_text(line);
    int x = 0;
    for (size_t start = 0, end = 0; text[start]; start = end) {
        int face = face_for(fonts, text + start);
        while (text[end] && face_for(fonts, text + end) == face) {
            end += letter_at(text + end).size;
        }
        char *run = bytes_to_text(text_span(text, start, end));
        TTF_Font *font = font_at(fonts, face, size);
        int width = 0;
        if (font && TTF_SizeUTF8(font, run, &width, NULL) == 0 && onto) {
            paint_run(font, is_thin(fonts, face), run, onto, fonts_margin(size) + x, size);
        }
        x += width;
        free(run);
    }
    free(text);
    return x;
}

int fonts_width(Fonts *fonts, Bytes text, int size) {
    Hash key = hash_bytes(text) + (Hash)size;
    size_t slot = key % FONTS_WIDTHS_KEPT;
    if (fonts->widths[slot].key != key) {
        fonts->widths[slot].key = key;
        fonts->widths[slot].width = set_line(fonts, text, size, NULL);
    }
    return fonts->widths[slot].width;
}

int fonts_margin(int size) {
    return max32(1, (size + 5) / 12);
}

static void recolour(SDL_Surface *surface, Colour colour) {
    for (int y = 0; y < surface->h; y++) {
        uint32_t *row = pixels_row(surface, y);
        for (int x = 0; x < surface->w; x++) {
            row[x] = (row[x] & 0xff000000U) | colour >> 8;
        }
    }
}

// Stamps the letters all around themselves, which works for every face alike.
static SDL_Surface *outline_of(SDL_Surface *letters, int radius) {
    const int stamps = 16;
    SDL_Surface *outline = pixels_new(letters->w, letters->h);
    for (int i = 0; i < stamps; i++) {
        float angle = 2 * (float)M_PI * (float)i / (float)stamps;
        blend_onto(letters, outline, nearest(cosf(angle) * (float)radius),
                   nearest(sinf(angle) * (float)radius));
    }
    recolour(outline, COLOUR_INK);
    return outline;
}

SDL_Surface *fonts_render(Fonts *fonts, Bytes text, int size, Colour colour, bool outlined) {
    int margin = fonts_margin(size);
    SDL_Surface *letters =
        pixels_new(fonts_width(fonts, text, size) + 2 * margin, (size * 3 / 4 + margin) * 2);
    set_line(fonts, text, size, letters);
    recolour(letters, colour);
    if (!outlined) {
        return letters;
    }
    SDL_Surface *whole = outline_of(letters, margin);
    blend_onto(letters, whole, 0, 0);
    SDL_FreeSurface(letters);
    return whole;
}
