// A forecast as a picture: three plots by wave, and the allies beside them.
#include <math.h>

#include "common/base/text.h"
#include "server/tools/simulate_report.h"

enum {
    WIDTH = 1040,
    MARGIN = 28,
    TOP = 118,
    PLOT_LEFT = 76,
    PLOT_WIDTH = 590,
    PLOT_HEIGHT = 124,
    PLOT_PITCH = 184,
    ALLIES_LEFT = 706,
    ALLY_PITCH = 41,
    ALLY_BAR_WIDTH = WIDTH - MARGIN - ALLIES_LEFT,
    ALLY_NAME_BYTES = 28,
};

#define BLUE "#2f6f9f"
#define RED "#c8483c"
#define GOLD "#d9a02b"
#define SLATE "#56616e"

typedef double Measure(const Forecast *forecast, const WaveTotals *wave);

typedef struct {
    const char *label;
    const char *colour;
    Measure *measure;
} Series;

// Bars with a line over them, on one scale.
typedef struct {
    const char *unit;
    Series bars;
    Series line;
} Plot;

static double still_playing(const Forecast *forecast, const WaveTotals *wave) {
    return 100.0 * (wave->reached - wave->defeats) / forecast->match_count;
}

#define MEAN_OF(member)                                                      \
    static double member(const Forecast *forecast, const WaveTotals *wave) { \
        (void)forecast;                                                      \
        return wave_mean(wave, wave->member);                                \
    }
MEAN_OF(depth_percent)
MEAN_OF(lives_lost)
MEAN_OF(gold_earned)
MEAN_OF(gold_unspent)

static const Plot PLOTS[] = {
    {"%",
     {"How far enemies got", "#b4c3d1", depth_percent},
     {"Teams standing", BLUE, still_playing}},
    {"", {"Lives lost", RED, lives_lost}, {0}},
    {"", {"Gold earned", GOLD, gold_earned}, {"Unspent", SLATE, gold_unspent}},
};

// The only way for a pack's text to enter the document.
static void write_text(Buffer *out, const char *style, double x, double y, const char *text) {
    buffer_printf(out, "<text class='%s' x='%.1f' y='%.1f'>", style, x, y);
    char *visible = text_escape(text);
    for (const char *c = visible; *c; c++) {
        buffer_printf(out, strchr("<>&", *c) ? "&#%d;" : "%c", *c);
    }
    free(visible);
    buffer_printf(out, "</text>\n");
}

static void write_box(Buffer *out, double x, double y, double width, double height,
                      const char *colour) {
    if (width == 0 || height == 0) {
        return;
    }
    buffer_printf(out, "<rect x='%.2f' y='%.2f' width='%.2f' height='%.2f' rx='1.5' fill='%s'/>\n",
                  x, y, width, height, colour);
}

// The least of 1, 2, 5, 10 and so on that is no less than `value`.
static double round_up(double value) {
    double power = pow(10, floor(log10(value)));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}

static double wave_width(const Forecast *forecast) {
    return PLOT_WIDTH / fmax(1, (double)forecast->waves.count);
}

static double wave_x(const Forecast *forecast, const WaveTotals *wave) {
    return PLOT_LEFT + ((double)(wave - forecast->waves.items) + 0.5) * wave_width(forecast);
}

static double plot_ceiling(const Forecast *forecast, const Plot *plot) {
    double most = 1;
    ARRAY_EACH (wave, &forecast->waves) {
        most = fmax(most, plot->bars.measure(forecast, wave));
        most = fmax(most, plot->line.measure ? plot->line.measure(forecast, wave) : 0);
    }
    return round_up(most);
}

static void write_axes(const Forecast *forecast, const Plot *plot, double ceiling, Buffer *out) {
    for (int32_t half = 0; half <= 2; half++) {
        double y = PLOT_HEIGHT - half * PLOT_HEIGHT / 2.0;
        buffer_printf(out, "<path d='M%d %.1fh%d' stroke='#dcd6c8'/>\n", PLOT_LEFT, y, PLOT_WIDTH);
        buffer_printf(out, "<text class='small end' x='%d' y='%.1f'>%g%s</text>\n", PLOT_LEFT - 8,
                      y + 4, ceiling * half / 2, plot->unit);
    }
    size_t step = (size_t)round_up(fmax(1, (double)forecast->waves.count / 12));
    for (size_t wave = step; wave <= forecast->waves.count; wave += step) {
        buffer_printf(out, "<text class='small middle' x='%.1f' y='%d'>%zu</text>\n",
                      wave_x(forecast, &forecast->waves.items[wave - 1]), PLOT_HEIGHT + 16, wave);
    }
    write_text(out, "small end", PLOT_LEFT - 8, PLOT_HEIGHT + 16, "wave");
}

static void write_key(Buffer *out, double x, const char *colour, const char *label) {
    write_box(out, x, -23, 11, 11, colour);
    write_text(out, "heading", x + 17, -13, label);
}

static void write_jumps(const Forecast *forecast, Buffer *out) {
    for (int32_t wave = 1; wave <= (int32_t)forecast->waves.count; wave++) {
        if (forecast_jumps_at(forecast, wave)) {
            double x = wave_x(forecast, &forecast->waves.items[wave - 1]);
            buffer_printf(out, "<path d='M%.1f 0v%d' stroke='" RED "' stroke-dasharray='2 3'/>\n",
                          x, PLOT_HEIGHT);
            buffer_printf(out, "<text class='jump' x='%.1f' y='-2'>%d</text>\n", x, wave);
        }
    }
}

static void write_plot(const Forecast *forecast, const Plot *plot, Buffer *out) {
    double ceiling = plot_ceiling(forecast, plot);
    write_axes(forecast, plot, ceiling, out);
    write_key(out, PLOT_LEFT, plot->bars.colour, plot->bars.label);
    double width = fmin(0.76 * wave_width(forecast), 40);
    ARRAY_EACH (wave, &forecast->waves) {
        double height = plot->bars.measure(forecast, wave) / ceiling * PLOT_HEIGHT;
        write_box(out, wave_x(forecast, wave) - width / 2, PLOT_HEIGHT - height, width, height,
                  plot->bars.colour);
    }
    if (!plot->line.measure) {
        write_text(out, "small end", PLOT_LEFT + PLOT_WIDTH, -15, "dotted where difficulty jumps");
        write_jumps(forecast, out);
        return;
    }
    write_key(out, PLOT_LEFT + 190, plot->line.colour, plot->line.label);
    buffer_printf(out,
                  "<polyline fill='none' stroke-width='2.5' stroke-linejoin='round' "
                  "stroke='%s' points='",
                  plot->line.colour);
    ARRAY_EACH (wave, &forecast->waves) {
        buffer_printf(out, "%.1f,%.1f ", wave_x(forecast, wave),
                      PLOT_HEIGHT * (1 - plot->line.measure(forecast, wave) / ceiling));
    }
    buffer_printf(out, "'/>\n");
}

// Returns where the list ends.
static int32_t write_allies(const Forecast *forecast, Buffer *out) {
    const Content *content = forecast->content;
    double most = 0.01;
    for (int32_t kind = 0; kind < (int32_t)content->allies.count; kind++) {
        most = fmax(most, forecast_damage_share(forecast, kind));
    }
    write_text(out, "heading", ALLIES_LEFT, TOP - 13, "Share of damage");
    write_text(out, "heading end", WIDTH - MARGIN, TOP - 13, "Value for money");
    int32_t y = TOP + 14;
    for (int32_t kind = 0; kind < (int32_t)content->allies.count; kind++) {
        if (content->allies.items[kind].parent != NO_KIND) {
            continue;
        }
        double share = forecast_damage_share(forecast, kind);
        char name[ALLY_NAME_BYTES];
        TEXT_COPY(name, content->allies.items[kind].name);
        char *label = text_format("%s, %.1f%%", name, 100 * share);
        write_text(out, "", ALLIES_LEFT, y, label);
        free(label);
        buffer_printf(out, "<text class='end' x='%d' y='%d'>%.2f</text>\n", WIDTH - MARGIN, y,
                      forecast_value(forecast, kind));
        write_box(out, ALLIES_LEFT, y + 6, ALLY_BAR_WIDTH, 9, "#ebe6d9");
        write_box(out, ALLIES_LEFT, y + 6, ALLY_BAR_WIDTH * share / most, 9, BLUE);
        y += ALLY_PITCH;
    }
    return y;
}

static void write_headline(const Forecast *forecast, Buffer *out) {
    char *title = simulate_title(forecast);
    write_text(out, "title", MARGIN, 42, title);
    free(title);
    Buffer verdict = {0};
    simulate_write_verdict(forecast, &verdict);
    write_text(out, "verdict", MARGIN, 66, buffer_text(&verdict));
    ARRAY_FREE(&verdict);
}

void simulate_write_chart(const Forecast *forecast, Buffer *out) {
    Buffer body = {0};
    write_headline(forecast, &body);
    int32_t y = TOP;
    for (size_t i = 0; i < COUNT_OF(PLOTS); i++, y += PLOT_PITCH) {
        buffer_printf(&body, "<g transform='translate(0 %d)'>\n", y);
        write_plot(forecast, &PLOTS[i], &body);
        buffer_printf(&body, "</g>\n");
    }
    int32_t height = max32(y - MARGIN / 2, write_allies(forecast, &body));
    buffer_printf(out,
                  "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
                  "viewBox='0 0 %d %d' font-family='sans-serif' font-size='13' fill='#27303a'>\n"
                  "<style>.title{font-size:22px;font-weight:bold} .heading{font-weight:bold}\n"
                  ".verdict{font-size:15px;fill:" SLATE "} .small{font-size:11px;fill:" SLATE "}\n"
                  ".jump{font-size:10px;font-weight:bold;text-anchor:middle;fill:" RED "}\n"
                  ".end{text-anchor:end} .middle{text-anchor:middle}</style>\n"
                  "<rect width='100%%' height='100%%' rx='10' fill='#faf7ef'/>\n%s</svg>\n",
                  WIDTH, height, WIDTH, height, buffer_text(&body));
    ARRAY_FREE(&body);
}
