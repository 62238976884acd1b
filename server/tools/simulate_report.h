// A forecast written out in each of its three forms.
#pragma once

#include "common/forecast/forecast.h"

// Tables for a terminal.
void simulate_write_text(const Forecast *forecast, Buffer *out);
// One line.
void simulate_write_json(const Forecast *forecast, Buffer *out);
// An SVG document.
void simulate_write_chart(const Forecast *forecast, Buffer *out);

// "Brookside, Normal, 4 expert bots", released with free(). The names are the pack's own text.
char *simulate_title(const Forecast *forecast);
// "Won 150 of 200 matches (75%)." and so on.
void simulate_write_verdict(const Forecast *forecast, Buffer *out);
