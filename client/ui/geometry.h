// Points and rectangles, in canvas units unless a name says pixels. y grows downwards.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y;
} Spot;

typedef struct {
    float width, height;
} Size;

typedef struct {
    float x, y, width, height;
} Rect;

// In reading order, so that the column and row follow from the number.
typedef enum {
    ANCHOR_TOP_LEFT,
    ANCHOR_TOP,
    ANCHOR_TOP_RIGHT,
    ANCHOR_LEFT,
    ANCHOR_CENTRE,
    ANCHOR_RIGHT,
    ANCHOR_BOTTOM_LEFT,
    ANCHOR_BOTTOM,
    ANCHOR_BOTTOM_RIGHT,
} Anchor;

static inline float clampf(float value, float least, float most) {
    return fmaxf(least, fminf(value, most));
}

static inline bool rect_contains(Rect rect, Spot point) {
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

static inline Spot rect_centre(Rect rect) {
    return (Spot){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

// Smaller by `x` on the left and right, and by `y` above and below.
static inline Rect rect_inset(Rect rect, float x, float y) {
    return (Rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

// As seen in a picture that is `scale` times as large, and has its origin on `at`.
static inline Rect rect_scaled(Rect rect, Spot at, float scale) {
    return (Rect){at.x + rect.x * scale, at.y + rect.y * scale, rect.width * scale,
                  rect.height * scale};
}

// A rectangle of `size` whose anchor point lies on that of `within`.
static inline Rect rect_align(Rect within, Anchor anchor, Size size) {
    int column = (int)anchor % 3;
    int row = (int)anchor / 3;
    return (Rect){within.x + (within.width - size.width) * (float)column / 2,
                  within.y + (within.height - size.height) * (float)row / 2, size.width,
                  size.height};
}

// Takes `width` off the left of `rect`, and returns that part.
static inline Rect rect_cut_left(Rect *rect, float width) {
    Rect part = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return part;
}

static inline Rect rect_cut_right(Rect *rect, float width) {
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

static inline Rect rect_cut_top(Rect *rect, float height) {
    Rect part = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return part;
}

static inline Rect rect_overlap(Rect a, Rect b) {
    float x = fmaxf(a.x, b.x);
    float y = fmaxf(a.y, b.y);
    return (Rect){x, y, fmaxf(0, fminf(a.x + a.width, b.x + b.width) - x),
                  fmaxf(0, fminf(a.y + a.height, b.y + b.height) - y)};
}
