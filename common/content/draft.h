// Content as far as it could be read, and where its parts stand in their files: for editors.
#pragma once

#include "common/content/map_text.h"
#include "common/content/wave_header.h"

// All zeros is an empty draft.
typedef struct Draft {
    Content *content; // Can be played only if there are no errors.
    MapText map;
    WaveOutline waves;
    Errors errors;
} Draft;

// Fills an empty draft. Its places borrow the sources' names.
void draft_read(Draft *draft, ContentSources sources);
void draft_deinit(Draft *draft);

// Outlines some other table, with the enemies of `content`.
void wave_outline_read(WaveOutline *outline, const Content *content, Source source, Errors *errors);
