// A recorded match, written out as a scenario.
#include "common/scenario/scenario.h"

typedef struct {
    const Content *content;
    Buffer *out;
    View shown;     // What the snapshots add up to.
    Buffer pending; // The lines of the commands that no snapshot has shown yet.
    int32_t rules_version;
    int32_t claimed_wave; // The last one whose figures have been written.
    size_t steps;         // That the lines so far will be read as.
} Export;

static void write_content(const Replay *replay, Buffer *out) {
    const Content *content = replay->content;
    buffer_printf(out, "# A recorded match. Its expectations are what happened in it.\n");
    buffer_printf(out, "pack = none\nseed = %d\nplayers = 0\n\n[map]\n", replay->seed);
    buffer_append(out, buffer_bytes(&content->map_text));
    buffer_printf(out, "\n[waves]\n");
    buffer_append(out, buffer_bytes(&content->waves_text));
    buffer_printf(out, "\n");
    buffer_append(out, buffer_bytes(&content->units_text));
    buffer_printf(out, "\n[play]\n");
}

static void write_claims(Export *export, int32_t last_wave) {
    const View *view = &export->shown;
    Buffer *out = export->out;
    buffer_printf(out, "at tick %d phase is %s\nwave is %d\nlives is %d\n", view->tick,
                  PHASE_NAMES[view->match.phase], view->match.wave, view->match.lives);
    export->steps += 4;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (view->seats[seat].status != SEAT_EMPTY) {
            buffer_printf(out, "player %d gold is %d\n", seat + 1, view->seats[seat].gold);
            export->steps++;
        }
    }
    for (int32_t wave = export->claimed_wave + 1; wave <= last_wave; wave++) {
        if (ROWS_HAS(&view->waves, wave - 1)) {
            buffer_printf(out, "wave %d leaks %d\n", wave, view->waves.items[wave - 1].leaks);
            export->steps++;
        }
    }
    export->claimed_wave = max32(0, last_wave);
}

static void write_kills(Export *export) {
    ROWS_EACH (ally, &export->shown.allies) {
        buffer_printf(export->out, "ally at %d %d kills %d\n", ally->cell.x, ally->cell.y,
                      ally->kills);
        export->steps++;
    }
}

static void flush_commands(Export *export) {
    buffer_append(export->out, buffer_bytes(&export->pending));
    export->pending.count = 0;
}

static bool is_new_world(const Content *content, int32_t seed, Checkpoint checkpoint) {
    World world;
    world_init(&world, content, seed);
    bool same = world_hash(&world) == checkpoint_hash(checkpoint);
    world_deinit(&world);
    return same;
}

static bool take_checkpoint(Export *export, const Record *record, bool is_implied) {
    flush_commands(export);
    view_clear(&export->shown);
    if (!view_apply(&export->shown, export->content, record->checkpoint.world.view)) {
        return false;
    }
    if (record->checkpoint.role != CHECKPOINT_STARTS &&
        record->checkpoint.rules_version == export->rules_version) {
        write_claims(export, export->shown.match.wave - 1);
        buffer_printf(export->out, "\n");
    } else if (!is_implied) {
        buffer_printf(export->out, "# The match as it stood at tick %d.\n", record->tick);
        script_write_checkpoint(record->checkpoint.world, export->out);
        export->steps++;
    }
    export->rules_version = record->checkpoint.rules_version;
    return true;
}

static bool take_record(Export *export, const Record *record) {
    if (record->kind == RECORD_ORDER) {
        Order order = record_to_order(record);
        buffer_printf(&export->pending, "at tick %d ", record->tick);
        script_write_order(&order, export->content, &export->pending);
        buffer_printf(&export->pending, "\n");
        export->steps += 2;
    } else if (record->kind == RECORD_PROGRESS) {
        flush_commands(export);
        return view_apply(&export->shown, export->content, record->progress.changes);
    }
    return record->kind != RECORD_CHECKPOINT || take_checkpoint(export, record, false);
}

bool scenario_export(const Replay *replay, const char *file, Buffer *out, Errors *errors) {
    size_t size_max = out->count + SCENARIO_BYTES_MAX;
    write_content(replay, out);
    Export export = {.content = replay->content, .out = out};
    RecordCursor cursor = replay_cursor(replay, replay->marks.items);
    Record record;
    bool ok = record_cursor_next(&cursor, &record) &&
              take_checkpoint(&export, &record,
                              is_new_world(replay->content, replay->seed, record.checkpoint.world));
    while (ok && out->count + export.pending.count <= size_max &&
           record_cursor_next(&cursor, &record)) {
        ok = take_record(&export, &record);
    }
    write_claims(&export, export.shown.match.wave);
    write_kills(&export);
    flush_commands(&export);
    view_clear(&export.shown);
    ARRAY_FREE(&export.pending);
    record_cursor_deinit(&cursor);
    if (!ok) {
        return errors_add(errors, (Place){file, 0}, "its snapshots make no sense at tick %d",
                          record.tick);
    }
    if (export.steps > SCRIPT_STEPS_MAX) {
        return errors_add(errors, (Place){file, 0},
                          "as a scenario it would have more than %d steps, at two for a command",
                          SCRIPT_STEPS_MAX);
    }
    return out->count <= size_max ||
           errors_add(errors, (Place){file, 0}, "as a scenario it would be larger than %d bytes",
                      SCENARIO_BYTES_MAX);
}
