// Contents and matches for the tests of bots and forecasts.
#pragma once

#include "common/files/pack.h"
#include "common/forecast/forecast.h"
#include "tests/support/suite.h"

// Each fails the test on any error, and is released with content_release.
Content *content_of_texts(const char *units, const char *waves, const char *map);
Content *content_of_pack(PackPaths paths);

// On the default difficulty, from seed 1.
Forecast forecast_of(const Content *content, Strategy strategy, int32_t players, int32_t matches);
