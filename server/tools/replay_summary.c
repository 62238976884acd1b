// A match's summary, waves and commands, for people and as JSON.
#include "server/tools/replay_summary.h"

#include <inttypes.h>
#include <time.h>

#include "common/scenario/phrase.h"

static const char *outcome_of(const View *view) {
    return match_is_over(&view->match) ? PHASE_NAMES[view->match.phase] : "unfinished";
}

static const char *difficulty_of(const Replay *replay, const View *view) {
    return replay->content->difficulties.items[view->match.difficulty].id;
}

static int32_t last_rules_version(const Replay *replay) {
    return replay->marks.items[replay->marks.count - 1].rules_version;
}

static void print_label(const MatchLabel *label) {
    time_t created = (time_t)label->created;
    struct tm moment;
    char date[LABEL_BYTES];
    if (*label->room) {
        printf("  room     %s\n", label->room);
    }
    if (created > 0 && gmtime_r(&created, &moment) &&
        strftime(date, sizeof date, "%Y-%m-%d %H:%M UTC", &moment) > 0) {
        printf("  played   %s\n", date);
    }
}

void replay_summary_print(const Replay *replay, const View *view, const char *name) {
    const Match *match = &view->match;
    const char *map = replay->content->map.name;
    int32_t seconds = replay->ticks / TICKS_PER_SECOND;
    printf("%s%s\n", name, replay->complete ? "" : " (incomplete)");
    print_label(&replay->label);
    printf("  match    %s, %s%s, seed %d, rules version %d\n", *map ? map : "an unnamed map",
           difficulty_of(replay, view), match->endless ? ", endless" : "", replay->seed,
           last_rules_version(replay));
    printf("  outcome  %s at wave %d of %d; lives %d, retries %d\n", outcome_of(view), match->wave,
           view_last_wave(view, replay->content), match->lives, match->retries);
    printf("  length   %d:%02d (%d ticks)\n", seconds / 60, seconds % 60, replay->ticks);
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (view->seats[seat].status != SEAT_EMPTY) {
            Deeds deeds = view_deeds(view, seat);
            printf("  player %d %s: earned %d, allies %d, kills %" PRId64 ", damage %" PRId64 "\n",
                   seat + 1, name_text(&view->names[seat]).text, view->seats[seat].earned,
                   deeds.allies, deeds.kills, deeds.damage);
        }
    }
}

static json_t *players_json(const View *view) {
    json_t *players = json_array();
    for (int32_t i = 0; i < SEATS_MAX; i++) {
        const Seat *seat = &view->seats[i];
        if (seat->status != SEAT_EMPTY) {
            Deeds deeds = view_deeds(view, i);
            json_array_append_new(players,
                                  json_pack("{si ss sb si si si sI sI}", "player", i + 1, "name",
                                            name_text(&view->names[i]).text, "bot", seat->bot,
                                            "gold", seat->gold, "earned", seat->earned, "allies",
                                            deeds.allies, "kills", (json_int_t)deeds.kills,
                                            "damage", (json_int_t)deeds.damage));
        }
    }
    return players;
}

void replay_summary_add(const Replay *replay, const View *view, json_t *file) {
    const Match *match = &view->match;
    json_object_update_new(
        file, json_pack("{ss sI ss ss si si}", "room", replay->label.room, "created",
                        (json_int_t)replay->label.created, "map", replay->content->map.name,
                        "content_hash", hash_format(replay->content->hash).text, "seed",
                        replay->seed, "rules_version", last_rules_version(replay)));
    json_object_update_new(file, json_pack("{sb si ss ss sb}", "complete", replay->complete,
                                           "ticks", replay->ticks, "hash",
                                           hash_format(replay->hash).text, "difficulty",
                                           difficulty_of(replay, view), "endless", match->endless));
    json_object_update_new(file, json_pack("{ss si si si so}", "outcome", outcome_of(view), "wave",
                                           match->wave, "lives", match->lives, "retries",
                                           match->retries, "players", players_json(view)));
}

void replay_waves_add(const View *view, json_t *file) {
    json_t *waves = json_array();
    ROWS_EACH (wave, &view->waves) {
        json_array_append_new(waves, json_pack("{si si si si si}", "wave",
                                               ROWS_SLOT(&view->waves, wave) + 1, "start_tick",
                                               wave->start_tick, "gold", wave->gold, "leaks",
                                               wave->leaks, "lives_lost", wave->lives_lost));
    }
    json_object_set_new(file, "waves", waves);
}

static json_t *value_json(CommandValue kind, int32_t value, const Content *content) {
    if (kind == VALUE_FLAG) {
        return json_boolean(value);
    }
    return kind == VALUE_NUMBER ? json_integer(value)
                                : json_string(term_text(term_of_value(kind), content, value).text);
}

static json_t *command_json(const Record *record, const Content *content) {
    Order order = record_to_order(record);
    const Command *command = &order.command;
    const CommandShape *shape = &COMMAND_SHAPES[command->kind];
    json_t *json = json_pack("{si si ss}", "tick", record->tick, "player", order.seat + 1,
                             "command", shape->name);
    if (shape->value != VALUE_NONE) {
        json_object_set_new(json, "value", value_json(shape->value, command->value, content));
    }
    if (shape->has_cell) {
        json_object_set_new(json, "cell", json_pack("[ii]", command->cell.x, command->cell.y));
    }
    if (shape->has_other) {
        json_object_set_new(json, "other", json_integer((json_int_t)command->other + 1));
    }
    if (command->kind == COMMAND_JOIN) {
        json_object_set_new(json, "name", json_string(name_text(&order.name).text));
    }
    return json;
}

void replay_commands_print(const Replay *replay) {
    RecordCursor cursor = replay_cursor(replay, replay->marks.items);
    const char *separator = "\n";
    printf("[");
    for (Record record; record_cursor_next(&cursor, &record);) {
        if (record.kind == RECORD_ORDER) {
            json_t *command = command_json(&record, replay->content);
            fputs(separator, stdout);
            json_dumpf(command, stdout, 0);
            json_decref(command);
            separator = ",\n";
        }
    }
    printf("]");
    record_cursor_deinit(&cursor);
}
