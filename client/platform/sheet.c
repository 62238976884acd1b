// Image files to pixels, through SDL_image.
#include "client/platform/sheet.h"

#include <SDL_image.h>
#include <expat.h>

#include "common/base/number.h"
#include "common/base/text.h"
#include "common/files/files.h"

typedef struct {
    XML_Parser parser;
    Size size;
} SvgRoot;

static void read_root(void *user, const char *name, const char **attributes) {
    (void)name;
    SvgRoot *root = user;
    for (; *attributes; attributes += 2) {
        if (text_equal(attributes[0], "width")) {
            root->size.width = (float)SDL_atof(attributes[1]);
        } else if (text_equal(attributes[0], "height")) {
            root->size.height = (float)SDL_atof(attributes[1]);
        }
    }
    XML_SetStartElementHandler(root->parser, NULL);
}

// SDL_image tells an SVG's size only by drawing it, and draws what it can of a broken one.
static bool measure_svg(Bytes file, Size *size, int *broken_line) {
    SvgRoot root = {.parser = XML_ParserCreate(NULL)};
    XML_SetUserData(root.parser, &root);
    XML_SetStartElementHandler(root.parser, read_root);
    bool ok = XML_Parse(root.parser, (const char *)file.data, (int)file.size, XML_TRUE);
    if (!ok) {
        *broken_line = (int)XML_GetCurrentLineNumber(root.parser);
        SDL_SetError("%s", XML_ErrorString(XML_GetErrorCode(root.parser)));
    }
    XML_ParserFree(root.parser);
    *size = root.size;
    return ok;
}

static bool choose_size(Sheet *sheet, Size whole, int frames, float scale) {
    Size frame = sheet->frame_units = (Size){whole.width / (float)frames, whole.height};
    if (!(frame.width >= 1 && frame.height >= 1 &&
          fmaxf(frame.width, frame.height) * scale <= FRAME_PIXELS_MAX)) {
        SDL_SetError("its frames must be 1 to %d pixels wide and high", FRAME_PIXELS_MAX);
        return false;
    }
    sheet->frame_width = max32(1, nearest(frame.width * scale));
    sheet->frame_height = max32(1, nearest(frame.height * (float)sheet->frame_width / frame.width));
    return true;
}

static SDL_Surface *as_argb(SDL_Surface *decoded) {
    SDL_Surface *converted =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(decoded);
    return converted;
}

static SDL_Surface *decode_svg(Sheet *sheet, Bytes file, SDL_RWops *stream, int frames, float scale,
                               int *broken_line) {
    Size size;
    if (!measure_svg(file, &size, broken_line) || !choose_size(sheet, size, frames, scale)) {
        return NULL;
    }
    return as_argb(IMG_LoadSizedSVG_RW(stream, sheet->frame_width * frames, 0));
}

static SDL_Surface *decode_png(Sheet *sheet, SDL_RWops *stream, int frames, float scale) {
    SDL_Surface *whole = as_argb(IMG_LoadPNG_RW(stream));
    SDL_Surface *scaled = NULL;
    if (whole && whole->w % frames != 0) {
        SDL_SetError("%d pixels do not divide into %d frames", whole->w, frames);
    } else if (whole &&
               choose_size(sheet, (Size){(float)whole->w, (float)whole->h}, frames, scale)) {
        scaled = pixels_new(sheet->frame_width * frames, sheet->frame_height);
        // A frame at a time, so that none bleeds into the next.
        for (int i = 0, width = whole->w / frames; i < frames; i++) {
            SDL_SoftStretchLinear(
                whole, &(SDL_Rect){i * width, 0, width, whole->h}, scaled,
                &(SDL_Rect){i * sheet->frame_width, 0, sheet->frame_width, scaled->h});
        }
    }
    SDL_FreeSurface(whole);
    return scaled;
}

bool sheet_load(Sheet *sheet, const char *path, int frames, float scale, Errors *errors) {
    *sheet = (Sheet){0};
    Buffer file = {0};
    if (file_read(path, SHEET_FILE_BYTES_MAX, &file, errors)) {
        Place place = {path, 0};
        SDL_RWops *stream = SDL_RWFromConstMem(file.items, (int)file.count);
        if (stream) {
            sheet->surface = IMG_isPNG(stream) ? decode_png(sheet, stream, frames, scale)
                                               : decode_svg(sheet, buffer_bytes(&file), stream,
                                                            frames, scale, &place.line);
            SDL_RWclose(stream);
        }
        if (!sheet->surface) {
            errors_add(errors, place, "not a usable PNG or SVG image: %s", SDL_GetError());
        }
    }
    ARRAY_FREE(&file);
    if (sheet->surface) {
        sheet->frame_height = min32(sheet->frame_height, sheet->surface->h);
        SDL_SetSurfaceBlendMode(sheet->surface, SDL_BLENDMODE_NONE);
    }
    return sheet->surface != NULL;
}
