// What a forecast's totals mean.
#include "common/forecast/forecast.h"

enum {
    JUMP_WAVES_BEFORE = 3,
    JUMP_LIVES_PERCENT = 5,
    JUMP_DEFEATS_PERCENT = 10,
    JUMP_REACHED_PERCENT = 10,
};

int32_t forecast_median_wave(const Forecast *forecast) {
    int32_t wave = 0;
    ARRAY_EACH (totals, &forecast->waves) {
        wave += 2 * totals->reached > forecast->match_count;
    }
    return wave;
}

// At 1, the wave's toll of lives or of matches is just worth a mention.
static double toll(const Forecast *forecast, int32_t wave) {
    const WaveTotals *totals = &forecast->waves.items[wave - 1];
    double lives = wave_mean(totals, totals->lives_lost * PERCENT) / forecast->starting_lives /
                   JUMP_LIVES_PERCENT;
    double defeats = wave_mean(totals, totals->defeats) * PERCENT / JUMP_DEFEATS_PERCENT;
    return lives > defeats ? lives : defeats;
}

bool forecast_jumps_at(const Forecast *forecast, int32_t wave) {
    if (wave < 1 || (size_t)wave > forecast->waves.count ||
        (int64_t)forecast->waves.items[wave - 1].reached * PERCENT <
            (int64_t)forecast->match_count * JUMP_REACHED_PERCENT) {
        return false;
    }
    bool jumps = toll(forecast, wave) >= 1;
    for (int32_t before = max32(1, wave - JUMP_WAVES_BEFORE); before < wave; before++) {
        jumps &= toll(forecast, wave) > 2 * toll(forecast, before);
    }
    return jumps;
}

static double share(int64_t part, int64_t whole) {
    return whole > 0 ? (double)part / (double)whole : 0;
}

double forecast_damage_share(const Forecast *forecast, int32_t kind) {
    return share(forecast->allies[kind].damage, forecast->all_allies.damage);
}

double forecast_value(const Forecast *forecast, int32_t kind) {
    double spent = share(forecast->allies[kind].gold, forecast->all_allies.gold);
    return spent > 0 ? forecast_damage_share(forecast, kind) / spent : 0;
}
