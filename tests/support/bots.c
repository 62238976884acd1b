// Contents and matches for the tests of bots and forecasts.
#include "tests/support/bots.h"

Content *content_of_texts(const char *units, const char *waves, const char *map) {
    Errors errors = {0};
    Content *content =
        content_read_texts(bytes_of_text(units), bytes_of_text(waves), bytes_of_text(map), &errors);
    assert_no_errors(&errors);
    return content;
}

Content *content_of_pack(PackPaths paths) {
    Pack pack;
    Errors errors = {0};
    pack_load(&pack, paths, &errors);
    assert_no_errors(&errors);
    Content *content = content_retain(pack.items[0].content);
    pack_deinit(&pack);
    return content;
}

Forecast forecast_of(const Content *content, Strategy strategy, int32_t players, int32_t matches) {
    MatchTerms terms = {1, players, content->default_difficulty, strategy, false};
    Forecast forecast;
    cr_assert(forecast_run(&forecast, content, (ForecastRequest){terms, matches, 0}, NULL));
    return forecast;
}
