// A player's name, between text and the code points of a view.
#pragma once

#include "common/view/view.h"

typedef struct {
    char text[NAME_BYTES];
} NameText;

// Fit to show, whoever sent the view.
NameText name_text(const Name *name);
// Fails unless `text`, once sanitised, has from 1 to NAME_LETTERS_MAX letters.
bool name_from_text(Name *name, const char *text);
