// Draws the results' chart.
#include "client/scenes/menus/wave_chart.h"

#include "common/base/number.h"

enum {
    BARS_MAX = 100, // A longer match has several waves to a bar.
    BARS_MIN = 10,  // A shorter one leaves room, rather than having slabs.
    WAVE_LABELS_MAX = 10,
};

static const float AXIS_WIDTH = 48;
static const float LINE_HEIGHT = 20;
static const float MARK_SIDE = 16;

typedef struct {
    int32_t last_wave;
    int32_t gold;
    int32_t lives_lost;
} Bar;

typedef struct {
    Bar bars[BARS_MAX];
    int32_t count;
    int32_t gold_most;
    Rect plot;
} Chart;

// The least of 1, 2 and 5 times a power of ten that is at least `value`.
static int32_t round_up(int32_t value) {
    for (int64_t power = 1;; power *= 10) {
        const int64_t steps[] = {power, 2 * power, 5 * power};
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            if (steps[i] >= value) {
                return clamp32(steps[i], 1, INT32_MAX);
            }
        }
    }
}

static void gather(Chart *chart, const View *view) {
    int32_t waves_a_bar = (view->waves.count + BARS_MAX - 1) / BARS_MAX;
    ROWS_EACH (wave, &view->waves) {
        int32_t slot = ROWS_SLOT(&view->waves, wave);
        chart->count = slot / waves_a_bar + 1;
        Bar *bar = &chart->bars[chart->count - 1];
        *bar = (Bar){slot + 1, amount_add(bar->gold, wave->gold),
                     amount_add(bar->lives_lost, wave->lives_lost)};
        chart->gold_most = max32(chart->gold_most, bar->gold);
    }
}

static float height_of(const Chart *chart, int32_t gold) {
    return chart->plot.height * (float)gold / (float)max32(1, chart->gold_most);
}

static void draw_grid(DrawList *list, const Ui *ui, const Chart *chart) {
    const Rect plot = chart->plot;
    int32_t step = round_up(chart->gold_most / 4 + 1);
    for (int64_t gold = 0; gold <= chart->gold_most; gold += step) {
        float y = plot.y + plot.height - height_of(chart, (int32_t)gold);
        draw_fill(list, (Rect){plot.x, y, plot.width, 1}, colour_faded(COLOUR_FOAM, 0.2F));
        draw_text(list, ui, number_format(gold, 0).text,
                  (Rect){plot.x - AXIS_WIDTH, y - LINE_HEIGHT / 2, AXIS_WIDTH - 6, LINE_HEIGHT},
                  (TextStyle){14, COLOUR_SAND, .align = ANCHOR_RIGHT});
    }
}

static void draw_bar(DrawList *list, const Ui *ui, const Chart *chart, const Bar *bar,
                     Rect column) {
    Rect body = rect_align(column, ANCHOR_BOTTOM,
                           (Size){column.width * 0.72F, fmaxf(2, height_of(chart, bar->gold))});
    draw_fill(list, body, bar->lives_lost > 0 ? COLOUR_EMBER : COLOUR_GOLD);
    draw_fill(list, rect_align(body, ANCHOR_LEFT, (Size){body.width / 4, body.height}),
              colour_faded(COLOUR_WHITE, 0.3F));
    if (bar->lives_lost > 0) {
        Rect mark = rect_align(body, ANCHOR_TOP, (Size){MARK_SIDE, MARK_SIDE});
        mark.y -= MARK_SIDE + 1;
        draw_picture(list, ui_sprite(ui, "icon/heart"), mark, (Pose){0});
    }
}

void wave_chart_draw(DrawList *list, const Ui *ui, const View *view, Rect area, Spot pointer) {
    Chart chart = {.plot = {area.x + AXIS_WIDTH, area.y + LINE_HEIGHT + MARK_SIDE + 4,
                            area.width - AXIS_WIDTH - 12,
                            area.height - 2 * LINE_HEIGHT - MARK_SIDE - 4}};
    gather(&chart, view);
    draw_grid(list, ui, &chart);
    int32_t labelled = round_up((chart.count + WAVE_LABELS_MAX - 1) / WAVE_LABELS_MAX);
    const Bar *pointed = NULL;
    Rect rest = chart.plot;
    for (int32_t i = 0; i < chart.count; i++) {
        const Bar *bar = &chart.bars[i];
        Rect column = rect_cut_left(&rest, chart.plot.width / (float)max32(chart.count, BARS_MIN));
        if (rect_contains(column, pointer)) {
            pointed = bar;
            draw_fill(list, column, colour_faded(COLOUR_WHITE, 0.15F));
        }
        draw_bar(list, ui, &chart, bar, column);
        if ((i + 1) % labelled == 0) {
            Rect label = rect_align(column, ANCHOR_BOTTOM, (Size){AXIS_WIDTH, LINE_HEIGHT});
            label.y += LINE_HEIGHT + 1;
            draw_text(list, ui, number_format(bar->last_wave, 0).text, label,
                      (TextStyle){14, COLOUR_SAND, .align = ANCHOR_CENTRE});
        }
    }
    draw_text(list, ui,
              pointed
                  ? TR(ui, "results.bar", {"wave", .number = pointed->last_wave},
                       {"gold", .number = pointed->gold}, {"lives", .number = pointed->lives_lost})
                  : ui_text(ui, "results.chart"),
              (Rect){area.x + 6, area.y, area.width - 12, LINE_HEIGHT},
              (TextStyle){16, pointed ? COLOUR_PARCHMENT : COLOUR_GOLD, .align = ANCHOR_LEFT});
}
