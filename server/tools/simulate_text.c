// A forecast for a person at a terminal.
#include "common/base/text.h"
#include "server/tools/simulate_report.h"

char *simulate_title(const Forecast *forecast) {
    const MatchTerms *terms = &forecast->terms;
    const char *map = forecast->content->map.name;
    return text_format("%s%s%s, %d %s bot%s", map, *map ? ", " : "",
                       forecast->content->difficulties.items[terms->difficulty].name,
                       terms->players, STRATEGY_NAMES[terms->strategy],
                       terms->players == 1 ? "" : "s");
}

static void write_ending(const MatchResult *match, Buffer *out) {
    int32_t seconds = match->ticks / TICKS_PER_SECOND;
    buffer_printf(out, "Seed %d: %s in wave %d after %d:%02d, with %d %s left.", match->seed,
                  OUTCOME_NAMES[match->outcome], match->wave, seconds / 60, seconds % 60,
                  match->lives, match->lives == 1 ? "life" : "lives");
}

void simulate_write_verdict(const Forecast *forecast, Buffer *out) {
    if (forecast->match_count == 1) {
        write_ending(&forecast->matches[0], out);
        return;
    }
    int32_t unfinished = 0;
    double ticks = 0;
    for (int32_t i = 0; i < forecast->match_count; i++) {
        unfinished += forecast->matches[i].outcome == OUTCOME_UNFINISHED;
        ticks += forecast->matches[i].ticks;
    }
    buffer_printf(out, "Won %d of %d matches (%.1f%%). Median last wave %d, mean length %.0f min.",
                  forecast->victories, forecast->match_count,
                  100.0 * forecast->victories / forecast->match_count,
                  forecast_median_wave(forecast),
                  ticks / forecast->match_count / TICKS_PER_SECOND / 60);
    if (unfinished > 0) {
        buffer_printf(out, " %d unfinished.", unfinished);
    }
}

static void write_waves(const Forecast *forecast, Buffer *out) {
    buffer_printf(out, "wave  reached  defeats  lives lost  depth  gold earned  unspent\n");
    for (int32_t number = 1; number <= (int32_t)forecast->waves.count; number++) {
        const WaveTotals *wave = &forecast->waves.items[number - 1];
        buffer_printf(out, "%4d  %7d  %7d  %10.2f  %4.0f%%  %11.0f  %7.0f%s\n", number,
                      wave->reached, wave->defeats, wave_mean(wave, wave->lives_lost),
                      wave_mean(wave, wave->depth_percent), wave_mean(wave, wave->gold_earned),
                      wave_mean(wave, wave->gold_unspent),
                      forecast_jumps_at(forecast, number) ? "  jump" : "");
    }
}

static void write_ally(const Forecast *forecast, int32_t index, Buffer *out) {
    const AllyKind *kind = &forecast->content->allies.items[index];
    const AllyTotals *totals = &forecast->allies[index];
    buffer_printf(out, "%7.1f  %5.1f%%  %5.2f  %7d  %s%s\n",
                  (double)totals->bought / forecast->match_count,
                  100 * forecast_damage_share(forecast, index), forecast_value(forecast, index),
                  totals->victories, kind->parent == NO_KIND ? "" : "  ", kind->id);
}

// Each ally that is hired, and beneath it the upgrades that were a choice.
static void write_allies(const Forecast *forecast, Buffer *out) {
    const AllyKind *kinds = forecast->content->allies.items;
    int32_t count = (int32_t)forecast->content->allies.count;
    buffer_printf(out, "a match  damage  value  in wins  ally\n");
    for (int32_t root = 0; root < count; root++) {
        for (int32_t i = root; i < count && kinds[root].parent == NO_KIND; i++) {
            if (i == root || (kinds[i].root == root && kinds[kinds[i].parent].upgrade_count > 1)) {
                write_ally(forecast, i, out);
            }
        }
    }
}

static void write_jumps(const Forecast *forecast, Buffer *out) {
    int32_t jumps = 0;
    for (int32_t wave = 1; wave <= (int32_t)forecast->waves.count; wave++) {
        if (forecast_jumps_at(forecast, wave)) {
            buffer_printf(out, "%s%d", jumps++ > 0 ? ", " : "Difficulty jumps at wave ", wave);
        }
    }
    buffer_printf(out, "%s.\n", jumps > 0 ? "" : "Difficulty never jumps");
}

void simulate_write_text(const Forecast *forecast, Buffer *out) {
    write_waves(forecast, out);
    buffer_printf(out, "\n");
    if (forecast->all_allies.bought > 0) {
        write_allies(forecast, out);
        buffer_printf(out, "\n");
    }
    char *title = simulate_title(forecast);
    char *shown = text_escape(title);
    buffer_printf(out, "%s\n", shown);
    free(shown);
    free(title);
    simulate_write_verdict(forecast, out);
    buffer_printf(out, "\n");
    write_jumps(forecast, out);
}
