// The report of `bots`.
#include "server/tools/bots_report.h"

#include <jansson.h>

#include "common/base/text.h"
#include "common/view/facts.h"

typedef struct {
    int32_t connected;
    int32_t checksums_matched;
    int32_t checksum_mismatches;
    int32_t troubles[CLOSE_COUNT];
    const char *trouble_texts[CLOSE_COUNT];
    uint64_t join_ms; // The longest.
    Observed observed;
    ARRAY(uint32_t) answer_us;
} Totals;

static void add_bot(Totals *totals, const RemoteBot *bot, bool counted) {
    const Viewer *viewer = &bot->session.viewer;
    totals->checksums_matched += viewer->checksums_matched;
    totals->checksum_mismatches += viewer->checksum_mismatches;
    bool told_of_the_end = viewer->was_welcomed && viewer->close_reason == CLOSE_MATCH_OVER;
    if (!viewer->was_welcomed || (!viewer->leaving && !told_of_the_end)) {
        CloseReason reason =
            viewer->close_reason == CLOSE_GOODBYE ? CLOSE_UNREACHABLE : viewer->close_reason;
        totals->troubles[reason]++;
        totals->trouble_texts[reason] = viewer->close_text;
    }
    ARRAY_EACH (us, &bot->answer_us) {
        ARRAY_PUSH(&totals->answer_us, *us);
    }
    if (bot->joined_ms > bot->started_ms + totals->join_ms) {
        totals->join_ms = bot->joined_ms - bot->started_ms;
    }
    if (counted) {
        totals->connected += viewer->was_welcomed;
        totals->observed.ms += bot->observed.ms;
        totals->observed.bytes += bot->observed.bytes;
        totals->observed.hits += bot->observed.hits;
        totals->observed.spawns += bot->observed.spawns;
        totals->observed.enemy_ms += bot->observed.enemy_ms;
    }
}

static int compare_times(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static Totals totals_of(const Swarm *swarm) {
    Totals totals = {0};
    for (const SwarmRoom *room = swarm->rooms; room < swarm->rooms + swarm->options.rooms; room++) {
        for (int32_t i = 0; i < room->started; i++) {
            add_bot(&totals, &room->bots[i], i >= swarm->extra_players);
        }
    }
    if (totals.answer_us.count > 0) {
        qsort(totals.answer_us.items, totals.answer_us.count, sizeof(uint32_t), compare_times);
    }
    return totals;
}

static double per_second(const Totals *totals, uint64_t count) {
    return totals->observed.ms ? (double)count * MS_PER_SECOND / (double)totals->observed.ms : 0;
}

static double answer_ms(const Totals *totals, size_t percentile) {
    size_t count = totals->answer_us.count;
    size_t index = count * percentile / PERCENT;
    return count ? totals->answer_us.items[index] / 1000.0 : 0;
}

// The bot that saw the most of the match.
static const RemoteBot *witness_of(const SwarmRoom *room) {
    const RemoteBot *best = room->bots;
    for (const RemoteBot *bot = room->bots; bot < room->bots + room->started; bot++) {
        if (match_is_over(&bot->match) || (bot->joined_ms && !best->joined_ms)) {
            best = bot;
        }
    }
    return best;
}

static const char *outcome_of(const Match *match) {
    return match_is_over(match) ? PHASE_NAMES[match->phase] : "unfinished";
}

static void print_json(const Swarm *swarm, const Totals *totals) {
    json_t *rooms = json_array();
    for (const SwarmRoom *room = swarm->rooms; room < swarm->rooms + swarm->options.rooms; room++) {
        const RemoteBot *bot = witness_of(room);
        json_array_append_new(rooms, json_pack("{ss ss si si ss}", "name", room->name, "outcome",
                                               outcome_of(&bot->match), "wave", bot->match.wave,
                                               "lives", bot->match.lives, "match",
                                               bot->session.viewer.welcome.match));
    }
    const Observed *observed = &totals->observed;
    json_t *report = json_pack(
        "{si si si sf sf sf sf s{sf sf} sI so}", "connected", totals->connected,
        "checksums_matched", totals->checksums_matched, "checksum_mismatches",
        totals->checksum_mismatches, "bytes_per_client_second", per_second(totals, observed->bytes),
        "hits_per_room_second", per_second(totals, observed->hits), "spawns_per_room_second",
        per_second(totals, observed->spawns), "enemies_alive",
        per_second(totals, observed->enemy_ms) / MS_PER_SECOND, "answer_ms", "median",
        answer_ms(totals, 50), "p99", answer_ms(totals, 99), "join_ms", (json_int_t)totals->join_ms,
        "rooms", rooms);
    json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(report);
}

static void print_text(const Swarm *swarm, const Totals *totals) {
    for (const SwarmRoom *room = swarm->rooms; room < swarm->rooms + swarm->options.rooms; room++) {
        const RemoteBot *bot = witness_of(room);
        if (bot->joined_ms) {
            printf("%s: %s at wave %d\n", bot->session.viewer.welcome.room, outcome_of(&bot->match),
                   bot->match.wave);
        }
    }
    printf("%d connected, %d of %d checksums matched", totals->connected, totals->checksums_matched,
           totals->checksums_matched + totals->checksum_mismatches);
    if (totals->observed.ms > 0) {
        printf(", %.0f bytes a client a second", per_second(totals, totals->observed.bytes));
    }
    putchar('\n');
}

ExitStatus bots_report(const Swarm *swarm, bool json) {
    Totals totals = totals_of(swarm);
    (json ? print_json : print_text)(swarm, &totals);
    AddressText address = address_format(&swarm->options.session.address);
    Place place = {address.text, 0};
    Errors errors = {0};
    for (CloseReason reason = 0; reason < CLOSE_COUNT; reason++) {
        const char *usual = CLOSE_TEXTS[reason].reason;
        const char *text = totals.trouble_texts[reason];
        if (text) {
            bool adds = text[0] && !text_equal(text, usual);
            errors_add(&errors, place, "%s%s%s (%d of the bots)", usual, adds ? ": " : "",
                       adds ? text : "", totals.troubles[reason]);
        }
    }
    if (totals.checksum_mismatches > 0) {
        errors_add(&errors, place, "%d checksums did not match", totals.checksum_mismatches);
    }
    errors_print(&errors, stderr);
    ExitStatus status = errors.count > 0 ? EXIT_BAD_INPUT : EXIT_DONE;
    errors_deinit(&errors);
    ARRAY_FREE(&totals.answer_us);
    return status;
}
