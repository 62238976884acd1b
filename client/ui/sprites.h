// The catalogue of sprites, from data/art/*.ini, and their flipbooks.
#pragma once

#include "client/ui/geometry.h"
#include "common/base/lines.h"

enum {
    SPRITE_NAME_SIZE = 48,
    SPRITE_FRAMES_MAX = 99,
    SPRITES_ADDED_MAX = 1024, // By the user, to those that were shipped.
    SPRITE_PIVOT_CENTRE = INT32_MIN,
    ART_UNITS_PER_CELL = 64,
};

typedef enum {
    SPRITE_SPACE_INTERFACE, // One unit of the art is one of the canvas.
    SPRITE_SPACE_MAP,       // ART_UNITS_PER_CELL of them are one map cell.
    SPRITE_SPACE_COUNT,
} SpriteSpace;

typedef struct {
    char name[SPRITE_NAME_SIZE];
    char file[128]; // Within data/art. "##" stands for the frame's number, from 01.
    int32_t frames;
    int32_t rate_hundredths; // Frames a second.
    bool loop;
    int32_t scale_percent;
    int32_t pivot_x_tenths, pivot_y_tenths;
    int32_t border; // A nine-slice skin's corner.

    int32_t id; // Its place in the catalogue.
    SpriteSpace space;
    bool faces_both_ways; // Drawn mirrored so often that the atlas holds both facings.
    Size size;            // Of one frame in the art's units, once it has been loaded.
    bool customised;      // The user changed where its pixels come from, so it may be broken.
    bool stale;           // Its file has yet to be read, or has changed since.
} Sprite;

// An ARRAY. Pointers into it last until the next sprites_read.
typedef struct {
    Sprite *items;
    size_t count, capacity;
    size_t sorted; // So many are in order of name; sprites_update added the rest.
} Sprites;

// Adds one file's sprites.
bool sprites_read(Sprites *sprites, Source source, Errors *errors);
// Takes over what `fresh` says, and moves no sprite: one that it lacks stays as it was. Fails,
// changing nothing, past SPRITES_ADDED_MAX.
bool sprites_update(Sprites *sprites, const Sprites *fresh);
// NULL if there is none. Every draw function takes NULL and draws nothing.
PRINTF_LIKE(2) const Sprite *sprites_find(const Sprites *sprites, const char *name_format, ...);

// The frame to show `seconds` after the flipbook began.
int32_t sprite_frame(const Sprite *sprite, double seconds);
// How long one pass through the frames takes.
double sprite_seconds(const Sprite *sprite);
// In the art's units.
Spot sprite_pivot(const Sprite *sprite);

bool sprite_is_strip(const Sprite *sprite);
// The file that holds `frame`, released with free().
char *sprite_file(const Sprite *sprite, int32_t frame);
