// Colours, and the palette that the art and the layouts share.
#pragma once

#include <stdint.h>

// 0xRRGGBBAA. Zero means "not set".
typedef uint32_t Colour;

#define COLOUR_WHITE 0xffffffffU
#define COLOUR_INK 0x2b2233ffU
#define COLOUR_NIGHT 0x1f2a44ffU
#define COLOUR_DEEP_SEA 0x24506bffU
#define COLOUR_SEA 0x3f8fa8ffU
#define COLOUR_FOAM 0xd8f0eaffU
#define COLOUR_PARCHMENT 0xf4e6c3ffU
#define COLOUR_SAND 0xe3c688ffU
#define COLOUR_WOOD 0x5e3a26ffU
#define COLOUR_STONE 0x9aa0a8ffU
#define COLOUR_GRASS 0x7fb84effU
#define COLOUR_GOLD 0xffc93cffU
#define COLOUR_EMBER 0xf2733affU
#define COLOUR_RED 0xd1423fffU
#define COLOUR_FROST 0x9fe3ffffU
#define COLOUR_VIOLET 0x8b5fc7ffU

// `opacity` runs from 0 to 1.
Colour colour_faded(Colour colour, float opacity);

// The palette by name, for layout files. The list ends with NULL, and starts with "default".
extern const char *const COLOUR_NAMES[];
Colour colour_named(int32_t index);
