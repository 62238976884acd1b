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

static bool refuse(const char *reason) {
    SDL_SetError("%s", reason);
    return false;
}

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
        refuse(XML_ErrorString(XML_GetErrorCode(root.parser)));
    }
    XML_ParserFree(root.parser);
    *size = root.size;
    return ok;
}

static bool fits(Size frame, int frames, float scale) {
    const float most = FRAME_PIXELS_MAX;
    if (!(frame.width >= 1 && frame.height >= 1 &&
          fmaxf(frame.width, frame.height) * scale <= most)) {
        SDL_SetError("its frames must be 1 to %d pixels wide and high", FRAME_PIXELS_MAX);
        return false;
    }
    return frame.width * scale * frame.height * scale * (float)frames <= most * most ||
           refuse("its frames together have too many pixels");
}

// From the header, so that a huge image is refused before it is decoded.
static bool measure_png(Bytes file, int frames, Size *size) {
    const size_t width_at = 16;
    const size_t height_at = 20;
    if (file.size < height_at + 4) {
        return refuse("it is cut short");
    }
    uint32_t width = bytes_read_be32(file.data + width_at);
    *size = (Size){(float)width, (float)bytes_read_be32(file.data + height_at)};
    if (!fits((Size){size->width / (float)frames, size->height}, frames, 1)) {
        return false;
    }
    return width % (uint32_t)frames == 0 || refuse("its width does not divide into its frames");
}

static bool choose_size(Sheet *sheet, Size whole, int frames, float scale) {
    Size frame = sheet->frame_units = (Size){whole.width / (float)frames, whole.height};
    if (!fits(frame, frames, scale)) {
        return false;
    }
    sheet->frame_width = whole_pixels(frame.width, scale);
    sheet->frame_height = whole_pixels(frame.height, (float)sheet->frame_width / frame.width);
    return true;
}

static SDL_Surface *as_argb(SDL_Surface *decoded) {
    SDL_Surface *converted =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(decoded);
    return converted;
}

static SDL_Surface *decode_png(const Sheet *sheet, SDL_RWops *stream, int frames) {
    SDL_Surface *whole = as_argb(IMG_LoadPNG_RW(stream));
    if (!whole) {
        return NULL;
    }
    SDL_Surface *scaled = pixels_new(sheet->frame_width * frames, sheet->frame_height);
    // A frame at a time, so that none bleeds into the next.
    for (int i = 0, width = whole->w / frames; i < frames; i++) {
        SDL_SoftStretchLinear(
            whole, &(SDL_Rect){i * width, 0, width, whole->h}, scaled,
            &(SDL_Rect){i * sheet->frame_width, 0, sheet->frame_width, scaled->h});
    }
    SDL_FreeSurface(whole);
    return scaled;
}

// Leaves the reason for a failure with SDL.
static bool decode(Sheet *sheet, Bytes file, int frames, float scale, int *broken_line) {
    SDL_RWops *stream = SDL_RWFromConstMem(file.data, (int)file.size);
    if (!stream) {
        return refuse("it is empty");
    }
    bool is_png = IMG_isPNG(stream);
    Size size;
    bool ok = (is_png ? measure_png(file, frames, &size) : measure_svg(file, &size, broken_line)) &&
              choose_size(sheet, size, frames, scale);
    if (ok && scale > 0) {
        sheet->surface = is_png
                             ? decode_png(sheet, stream, frames)
                             : as_argb(IMG_LoadSizedSVG_RW(stream, sheet->frame_width * frames, 0));
        ok = sheet->surface != NULL;
    }
    SDL_RWclose(stream);
    return ok;
}

bool sheet_load(Sheet *sheet, const char *path, int frames, float scale, Errors *errors) {
    *sheet = (Sheet){0};
    Buffer file = {0};
    Place place = {path, 0};
    bool ok = file_read(path, SHEET_FILE_BYTES_MAX, &file, errors) &&
              (decode(sheet, buffer_bytes(&file), frames, scale, &place.line) ||
               errors_add(errors, place, "not a usable PNG or SVG image: %s", SDL_GetError()));
    ARRAY_FREE(&file);
    if (sheet->surface) {
        // SDL_image does its own rounding.
        sheet->frame_height = min32(sheet->frame_height, sheet->surface->h);
        SDL_SetSurfaceBlendMode(sheet->surface, SDL_BLENDMODE_NONE);
    }
    return ok;
}
