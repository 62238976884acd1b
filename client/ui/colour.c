// The palette by name.
#include "client/ui/colour.h"

#include "client/ui/geometry.h"
#include "common/base/memory.h"

const char *const COLOUR_NAMES[] = {"default", "white",     "ink",  "night", "deep_sea", "sea",
                                    "foam",    "parchment", "sand", "wood",  "stone",    "grass",
                                    "gold",    "ember",     "red",  "frost", "violet",   NULL};

static const Colour PALETTE[] = {
    0,           COLOUR_WHITE,     COLOUR_INK,  COLOUR_NIGHT, COLOUR_DEEP_SEA, COLOUR_SEA,
    COLOUR_FOAM, COLOUR_PARCHMENT, COLOUR_SAND, COLOUR_WOOD,  COLOUR_STONE,    COLOUR_GRASS,
    COLOUR_GOLD, COLOUR_EMBER,     COLOUR_RED,  COLOUR_FROST, COLOUR_VIOLET};

_Static_assert(COUNT_OF(PALETTE) + 1 == COUNT_OF(COLOUR_NAMES), "every colour has a name");

Colour colour_named(int32_t index) {
    return PALETTE[index];
}

Colour colour_faded(Colour colour, float opacity) {
    return (colour & ~0xffU) | (Colour)lroundf((float)(colour & 0xffU) * clampf(opacity, 0, 1));
}
