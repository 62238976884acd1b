// A frame as a list of commands, back to front. Scenes and widgets fill it and know no renderer.
#pragma once

#include "client/ui/colour.h"
#include "client/ui/sprites.h"

enum {
    DRAW_CLIP_DEPTH_MAX = 8
};

typedef enum {
    DRAW_SPRITE,
    DRAW_PICTURE,
    DRAW_SKIN,
    DRAW_BOX,
    DRAW_TEXT,
    DRAW_CLIP,
    DRAW_LAYER,
    DRAW_KIND_COUNT,
} DrawKind;

// Commands are compared as bytes to find what has not changed, so every member is four bytes wide.
typedef struct {
    DrawKind kind;
    Rect rect; // A sprite or text has only a position.
    Colour colour;
    union {
        struct {
            int32_t id, frame;
            float scale; // Canvas units to one of the art's.
            float degrees;
            uint32_t mirrored;
        } sprite;
        struct {
            float radius;
            float thickness; // 0 fills a box.
        } shape;
        struct {
            uint32_t offset, length; // Within the list's `text`.
            uint32_t checksum;
            float size;
            uint32_t outlined;
        } text;
        uint32_t layer_length; // How many of the commands that follow belong to it.
    };
} DrawCommand;

// All zeros is an empty list.
typedef struct {
    ARRAY(DrawCommand) commands;
    Buffer text;
    Rect clips[DRAW_CLIP_DEPTH_MAX];
    int clip_depth;
    size_t layer_start;
    float cell_size; // See draw_set_cell_size.
    bool animated;   // A flipbook is playing, so later frames will differ.
} DrawList;

// All zeros draws the first frame as it is. That, at any `seconds` and `mirrored` or not, is the
// fast path: without a GPU a scaled, turned or tinted sprite costs five to eight times as much.
typedef struct {
    double seconds; // Since the flipbook began.
    bool mirrored;
    float scale;
    float degrees; // Clockwise, about the pivot.
    Colour tint;   // Multiplies colour and opacity.
} Pose;

// Empties the list for a new frame, whose outermost clip is `bounds`.
void draw_begin(DrawList *list, Rect bounds);
void draw_list_deinit(DrawList *list);

// How many units wide a map cell is from now on; pass it through canvas_snap. Map sprites follow at
// once, and are rasterised again for that size in the background, so keep to one size at a time.
void draw_set_cell_size(DrawList *list, float units);

// At its own size, with its pivot on `at`.
void draw_sprite(DrawList *list, const Sprite *sprite, Spot at, Pose pose);
// As large as fits `rect`, and rasterised for that size: for portraits and icons, not for things
// whose size keeps changing. Takes the pose's time, mirroring and tint.
void draw_picture(DrawList *list, const Sprite *sprite, Rect rect, Pose pose);
// Likewise, but as small as covers `rect`.
void draw_backdrop(DrawList *list, const Sprite *sprite, Rect rect);
// Nine-sliced. `tint` may be 0.
void draw_skin(DrawList *list, const Sprite *skin, Rect rect, Colour tint);

// The cheapest command: use it for health bars.
void draw_fill(DrawList *list, Rect rect, Colour colour);
// The rectangle's edge, on its inside.
void draw_frame(DrawList *list, Rect rect, float thickness, Colour colour);
// These have smooth edges.
void draw_rounded(DrawList *list, Rect rect, float radius, Colour colour);
void draw_circle(DrawList *list, Spot centre, float radius, Colour colour);
void draw_ring(DrawList *list, Spot centre, float radius, float thickness, Colour colour);

// One line, from the middle of its left end. Most callers want draw_text, in typeset.h.
void draw_text_line(DrawList *list, Bytes text, Spot at, float size, Colour colour, bool outlined);

// Another list's frame, `scale` times as large and with its origin on `at`. It has no layers.
void draw_miniature(DrawList *list, const DrawList *other, Spot at, float scale);

// Clips nest.
void draw_clip_begin(DrawList *list, Rect rect);
void draw_clip_end(DrawList *list);

// What lies between these is rendered once into an opaque image of `rect`, and again only when it
// differs. Issue it every frame all the same. A layer holds no layer or skin.
void draw_layer_begin(DrawList *list, Rect rect);
void draw_layer_end(DrawList *list);
