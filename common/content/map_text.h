// A map's file taken apart into its grid and its `key = value` lines.
#pragma once

#include "common/base/keys.h"
#include "common/content/road.h"

typedef struct MapText {
    Ini entries; // No section, or one.
    Buffer digits;
    Grid grid;               // Of those digits. Its height is 0 if any row has an error.
    int lines[MAP_SIDE_MAX]; // Where each row stands in the file.
} MapText;

// Fills a MapText of all zeros. A line that starts with one of `keys` is never taken for a title.
void map_text_read(MapText *text, Source source, Keys keys, Errors *errors);
void map_text_deinit(MapText *text);
