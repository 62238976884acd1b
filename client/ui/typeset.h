// Sets text in a box: wrapped, aligned, and shrunk until it fits.
#pragma once

#include "client/ui/draw.h"
#include "client/ui/ui.h"

enum {
    TEXT_SIZE_DEFAULT = 20
};

// All zeros is one line of parchment-coloured text at the top left.
typedef struct {
    float size;
    Colour colour;
    Anchor align;
    bool wrap;
    bool outline;
} TextStyle;

// Shrinks the text by up to a third; what still does not fit ends in an ellipsis, and then the
// result is false.
bool draw_text(DrawList *list, const Ui *ui, const char *text, Rect box, TextStyle style);

// The room that the text takes at its full size, if its lines may be `width` long.
Size text_extent(const Ui *ui, const char *text, float width, TextStyle style);
float text_width(const Ui *ui, Bytes text, float size);
