// The table of metrics.
#include "server/io/metrics.h"

#include <inttypes.h>

#include "common/base/number.h"
#include "common/base/text.h"
#include "server/core/audience.h"
#include "server/io/dedicated.h"

enum {
    US_DECIMALS = 6
};

static void write_head(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static NumberText seconds(uint64_t us) {
    return number_format((int64_t)us, US_DECIMALS);
}

static void write_histogram(Buffer *out, const char *name, const Histogram *histogram,
                            const char *help) {
    write_head(out, name, "histogram", help);
    uint64_t so_far = 0;
    for (size_t i = 0; i < HISTOGRAM_BUCKETS; i++) {
        so_far += histogram->buckets[i];
        buffer_printf(out, "%s_bucket{le=\"%s\"} %" PRIu64 "\n", name,
                      seconds(HISTOGRAM_BOUNDS_US[i]).text, so_far);
    }
    buffer_printf(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, histogram->count);
    buffer_printf(out, "%s_sum %s\n", name, seconds(histogram->sum_us).text);
    buffer_printf(out, "%s_count %" PRIu64 "\n", name, histogram->count);
}

static void write_reason(Buffer *out, const char *name, const char *reason, uint64_t count) {
    buffer_printf(out, "%s{reason=\"%s\"} %" PRIu64 "\n", name, reason, count);
}

static void write_reasons(Buffer *out, const Counters *counters) {
    const char *name = "breakwater_refusals_total";
    write_head(out, name, "counter", "Commands refused.");
    for (Refusal refusal = REFUSAL_NONE + 1; refusal < REFUSAL_COUNT; refusal++) {
        write_reason(out, name, REFUSAL_TEXTS[refusal].name, counters->answers[refusal]);
    }
    name = "breakwater_closes_total";
    write_head(out, name, "counter", "Connections that the server refused or ended.");
    for (CloseReason reason = 0; reason < CLOSE_UNREACHABLE; reason++) {
        write_reason(out, name, CLOSE_TEXTS[reason].name, counters->closes[reason]);
    }
}

static uint64_t count_viewers(const Lobby *lobby) {
    uint64_t viewers = 0;
    ARRAY_EACH (game, &lobby->games) {
        viewers += (uint64_t)audience_size(*game);
    }
    return viewers;
}

static void write_figures(Buffer *out, const Dedicated *dedicated) {
    const Lobby *lobby = &dedicated->server->lobby;
    const Counters *counters = &lobby->counters;
    const Quota *quota = &dedicated->quota;
    size_t resident_bytes = 0;
    uv_resident_set_memory(&resident_bytes);
    const struct {
        const char *name;
        uint64_t value;
        const char *help;
    } figures[] = {
        {"breakwater_rooms", lobby->games.count, "Rooms in memory."},
        {"breakwater_rooms_asleep", lobby->rooms.count - lobby->games.count, "Rooms on disk only."},
        {"breakwater_viewers", count_viewers(lobby), "Players and spectators in rooms."},
        {"breakwater_connections", lobby->peers.count, "Open connections."},
        {"breakwater_draining", lobby->draining, "1 after admin drain."},
        {"breakwater_ticks_total", counters->ticks, "Ticks played."},
        {"breakwater_commands_total", counters->answers[REFUSAL_NONE], "Commands taken."},
        {"breakwater_matches_total", counters->matches_finished, "Matches finished."},
        {"breakwater_sends_total", counters->sends, "Writes to connections."},
        {"breakwater_sent_bytes_total", counters->bytes_sent, "Before encryption."},
        {"breakwater_received_bytes_total", counters->bytes_received, "After decryption."},
        {"breakwater_lags_total", counters->viewers_lagged, "Times that a viewer fell behind."},
        {"breakwater_journal_errors_total", counters->journal_errors, "Failures of the disk."},
        {"breakwater_storage_bytes", quota->used_bytes, "What counts towards max_storage."},
        {"breakwater_storage_limit_bytes", quota->rule.cap_bytes, "The cap on that, or 0."},
        {"breakwater_pruned_replays_total", quota->replays_pruned, "Replays deleted by pruning."},
        {"breakwater_dropped_log_lines_total", dedicated->server->log.dropped, "Lines not logged."},
        {"process_resident_memory_bytes", resident_bytes, "Resident memory."},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const char *name = figures[i].name;
        write_head(out, name, text_ends_with(name, "_total") ? "counter" : "gauge",
                   figures[i].help);
        buffer_printf(out, "%s %" PRIu64 "\n", name, figures[i].value);
    }
}

// Why no new match could be played here, or NULL.
static const char *ailment(Server *server) {
    if (server->lobby.draining) {
        return "draining";
    }
    ARRAY_EACH (game, &server->lobby.games) {
        if ((*game)->recording.failing) {
            return "recording_fails";
        }
    }
    return server->disk.store.has_space(&server->disk.store) ? NULL : "storage_full";
}

HttpStatus metrics_answer(Http *http, const char *path, Buffer *body) {
    const Dedicated *dedicated = CONTAINER_OF(http, Dedicated, metrics);
    Server *server = dedicated->server;
    if (text_equal(path, "/healthz")) {
        const char *wrong = ailment(server);
        buffer_printf(body, "%s\n", wrong ? wrong : "ok");
        return wrong ? HTTP_UNAVAILABLE : HTTP_OK;
    }
    if (!text_equal(path, "/metrics")) {
        buffer_printf(body, "There are only /metrics and /healthz.\n");
        return HTTP_NOT_FOUND;
    }
    write_figures(body, dedicated);
    write_reasons(body, &server->lobby.counters);
    write_histogram(body, "breakwater_tick_work_seconds", &server->ticker.work,
                    "The time that one lane of rooms takes to play and write.");
    write_histogram(body, "breakwater_tick_lateness_seconds", &server->ticker.lateness,
                    "From when a lane was due until its last room had written.");
    return HTTP_OK;
}
