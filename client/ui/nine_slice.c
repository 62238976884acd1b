// Nine-slice geometry.
#include "client/ui/nine_slice.h"

typedef struct {
    float from, from_length;
    float to, to_length;
} Band;

static void cut_axis(float skin, float border, float start, float length, Band bands[3]) {
    // At least one pixel of the skin must be left to stretch.
    border = fminf(border, floorf((skin - 1) / 2));
    float first = fminf(border, ceilf(length / 2));
    float last = fminf(border, length - first);
    bands[0] = (Band){0, first, start, first};
    bands[1] = (Band){border, skin - 2 * border, start + first, length - first - last};
    bands[2] = (Band){skin - last, last, start + length - last, last};
}

int nine_slice(Size skin, float border, Rect target, Slice pieces[NINE_SLICE_PIECES_MAX]) {
    Band columns[3];
    Band rows[3];
    cut_axis(skin.width, border, target.x, target.width, columns);
    cut_axis(skin.height, border, target.y, target.height, rows);
    int count = 0;
    for (int i = 0; i < NINE_SLICE_PIECES_MAX; i++) {
        Band x = columns[i % 3];
        Band y = rows[i / 3];
        if (x.to_length > 0 && y.to_length > 0) {
            pieces[count++] = (Slice){{x.from, y.from, x.from_length, y.from_length},
                                      {x.to, y.to, x.to_length, y.to_length}};
        }
    }
    return count;
}
