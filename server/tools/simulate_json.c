// A forecast for programs. Figures of a wave are means over the matches that reached it.
#include <jansson.h>

#include "server/tools/simulate_report.h"

static json_t *match_json(const Content *content, const MatchResult *match) {
    json_t *spawned = json_array();
    for (size_t kind = 0; kind < content->enemies.count; kind++) {
        json_array_append_new(spawned, json_integer(match->spawned[kind]));
    }
    return json_pack("{si ss si si si so ss}", "seed", match->seed, "outcome",
                     OUTCOME_NAMES[match->outcome], "wave", match->wave, "ticks", match->ticks,
                     "lives", match->lives, "spawned", spawned, "hash",
                     hash_format(match->hash).text);
}

static json_t *wave_json(const WaveTotals *wave, int32_t number) {
    return json_pack("{si si si sf sf sf sf}", "wave", number, "reached", wave->reached, "defeats",
                     wave->defeats, "lives_lost", wave_mean(wave, wave->lives_lost), "depth",
                     wave_mean(wave, wave->depth_percent) / PERCENT, "gold_earned",
                     wave_mean(wave, wave->gold_earned), "gold_unspent",
                     wave_mean(wave, wave->gold_unspent));
}

static json_t *ally_json(const Forecast *forecast, int32_t index) {
    const AllyKind *kinds = forecast->content->allies.items;
    const AllyKind *kind = &kinds[index];
    const AllyTotals *totals = &forecast->allies[index];
    return json_pack("{ss ss? sI sI sI sI si sf sf}", "id", kind->id, "from",
                     kind->parent == NO_KIND ? NULL : kinds[kind->parent].id, "bought",
                     (json_int_t)totals->bought, "gold", (json_int_t)totals->gold, "damage",
                     (json_int_t)totals->damage, "kills", (json_int_t)totals->kills, "victories",
                     totals->victories, "damage_share", forecast_damage_share(forecast, index),
                     "value", forecast_value(forecast, index));
}

static void append(json_t *object, const char *key, json_t *item) {
    json_array_append_new(json_object_get(object, key), item);
}

void simulate_write_json(const Forecast *forecast, Buffer *out) {
    const Content *content = forecast->content;
    const MatchTerms *terms = &forecast->terms;
    json_t *root =
        json_pack("{ss ss ss si sf si s[] s[] s[] s[] s[] s[]}", "map", content->map.name,
                  "difficulty", content->difficulties.items[terms->difficulty].id, "strategy",
                  STRATEGY_NAMES[terms->strategy], "players", terms->players, "win_rate",
                  (double)forecast->victories / forecast->match_count, "median_wave",
                  forecast_median_wave(forecast), "jumps", "enemies", "matches", "waves", "allies",
                  "upgrades");
    ARRAY_EACH (enemy, &content->enemies) {
        append(root, "enemies", json_string(enemy->id));
    }
    for (int32_t i = 0; i < forecast->match_count; i++) {
        append(root, "matches", match_json(content, &forecast->matches[i]));
    }
    for (int32_t wave = 1; wave <= (int32_t)forecast->waves.count; wave++) {
        append(root, "waves", wave_json(&forecast->waves.items[wave - 1], wave));
        if (forecast_jumps_at(forecast, wave)) {
            append(root, "jumps", json_integer(wave));
        }
    }
    for (int32_t kind = 0; kind < (int32_t)content->allies.count; kind++) {
        bool hired = content->allies.items[kind].parent == NO_KIND;
        append(root, hired ? "allies" : "upgrades", ally_json(forecast, kind));
    }
    char *text = json_dumps(root, JSON_REAL_PRECISION(10));
    buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(root);
}
