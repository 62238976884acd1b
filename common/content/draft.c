// Reading content for an editor.
#include "common/content/draft.h"

void draft_read(Draft *draft, ContentSources sources) {
    ContentReader reader = {
        .errors = &draft->errors, .map_text = &draft->map, .wave_outline = &draft->waves};
    draft->content = content_gather(&reader, sources);
}

void draft_deinit(Draft *draft) {
    content_release(draft->content);
    map_text_deinit(&draft->map);
    wave_outline_deinit(&draft->waves);
    errors_deinit(&draft->errors);
    *draft = (Draft){0};
}

void wave_outline_read(WaveOutline *outline, const Content *content, Source source,
                       Errors *errors) {
    Content borrower = {.enemies = content->enemies};
    waves_read(&(ContentReader){&borrower, errors, .wave_outline = outline}, source);
    ARRAY_FREE(&borrower.waves.columns);
    ARRAY_FREE(&borrower.waves.rows);
    ARRAY_FREE(&borrower.waves.counts);
}
