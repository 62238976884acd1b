// Cuts one small skin so that it covers a rectangle of any size with its corners unstretched.
#pragma once

#include "client/ui/geometry.h"

enum {
    NINE_SLICE_PIECES_MAX = 9
};

typedef struct {
    Rect from; // Within the skin.
    Rect to;
} Slice;

// Everything is in whole pixels. The pieces tile `target` exactly, and none is empty. Where there
// is no room for two corners, each keeps its outer part. Returns how many there are.
int nine_slice(Size skin, float border, Rect target, Slice pieces[NINE_SLICE_PIECES_MAX]);
