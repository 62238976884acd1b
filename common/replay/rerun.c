// Simulating a replay again.
#include "common/replay/rerun.h"

typedef struct {
    const Content *content;
    World world;
    bool has_world;
    View shown; // What the snapshots add up to.
    uint64_t effort_max;
} Rerun;

static void drop_world(Rerun *rerun) {
    if (rerun->has_world) {
        rerun->effort_max -= world_is_exhausted(&rerun->world) ? 0 : rerun->world.effort;
        world_deinit(&rerun->world);
        rerun->has_world = false;
    }
}

static void step_until(World *world, int32_t tick) {
    while (world->view.tick < tick && view_speed(&world->view) > 0 && !world_is_exhausted(world)) {
        world_step(world);
    }
}

static void give_order(World *world, const Record *record) {
    Order order = record_to_order(record);
    world_order(world, &order);
}

// Each of these returns what is wrong, or NULL.

static const char *start_from(Rerun *rerun, const Record *record) {
    drop_world(rerun);
    rerun->has_world = world_restore(&rerun->world, rerun->content, record->checkpoint.world);
    if (!rerun->has_world) {
        return "a checkpoint makes no sense";
    }
    rerun->world.effort_max = rerun->effort_max;
    view_copy(&rerun->shown, &rerun->world.view);
    world_charge_for_rows(&rerun->world);
    return NULL;
}

static const char *compare_progress(Rerun *rerun, const Record *record) {
    world_charge_for_rows(&rerun->world);
    if (world_hash(&rerun->world) != record->progress.hash) {
        return "the state hash differs";
    }
    bool same = view_apply(&rerun->shown, rerun->content, record->progress.changes) &&
                view_equal(&rerun->shown, &rerun->world.view);
    return same ? NULL : "the snapshots differ";
}

static const char *compare(Rerun *rerun, const Record *record) {
    World *world = &rerun->world;
    step_until(world, record->tick);
    if (world->view.tick != record->tick) {
        return "the clock differs";
    }
    if (record->kind == RECORD_ORDER) {
        // A refused order shows in the next hash, which is then the first that differs.
        give_order(world, record);
    } else if (record->kind == RECORD_PROGRESS) {
        return compare_progress(rerun, record);
    } else if (record->kind == RECORD_CHECKPOINT) {
        world_charge_for_rows(world);
        view_copy(&rerun->shown, &world->view);
        bool same = world_hash(world) == checkpoint_hash(record->checkpoint.world);
        return same ? NULL : "a checkpoint differs";
    }
    return NULL;
}

static const char *verify_record(Rerun *rerun, const Record *record, Verification *result) {
    if (record->kind != RECORD_CHECKPOINT) {
        return rerun->has_world ? compare(rerun, record) : NULL;
    }
    if (record->checkpoint.rules_version != RULES_VERSION) {
        result->verdict = VERDICT_OTHER_RULES;
        result->other_rules_version = record->checkpoint.rules_version;
        drop_world(rerun);
        return NULL;
    }
    bool follows = rerun->has_world && record->checkpoint.role != CHECKPOINT_STARTS;
    return follows ? compare(rerun, record) : start_from(rerun, record);
}

static bool judge(const Rerun *rerun, const char *cause, int32_t tick, Verification *result) {
    if (rerun->has_world && world_is_exhausted(&rerun->world)) {
        result->verdict = VERDICT_TOO_COSTLY;
        return false;
    }
    if (cause) {
        *result = (Verification){VERDICT_DIFFERS, tick, cause, 0};
    }
    return !cause;
}

Verification replay_verify(const Replay *replay, uint64_t effort_max) {
    Verification result = {.verdict = VERDICT_SAME, .first_bad_tick = -1};
    Rerun rerun = {.content = replay->content, .effort_max = effort_max};
    RecordCursor cursor = replay_cursor(replay, replay->marks.items);
    Record record;
    while (record_cursor_next(&cursor, &record) &&
           judge(&rerun, verify_record(&rerun, &record, &result), record.tick, &result)) {
    }
    drop_world(&rerun);
    view_clear(&rerun.shown);
    record_cursor_deinit(&cursor);
    return result;
}

void verification_report(const Verification *verification, const char *file, Errors *errors) {
    Place place = {file, 0};
    switch (verification->verdict) {
    case VERDICT_SAME:
        break;
    case VERDICT_DIFFERS:
        errors_add(errors, place, "%s at tick %d", verification->cause,
                   verification->first_bad_tick);
        break;
    case VERDICT_OTHER_RULES:
        errors_add(errors, place,
                   "the rules differ: it was recorded under version %d and this is version %d, so "
                   "it plays but cannot be verified",
                   verification->other_rules_version, RULES_VERSION);
        break;
    case VERDICT_TOO_COSTLY:
        errors_add(errors, place, "simulating it would take too long");
        break;
    }
}

// Under other rules the match may go another way. What still applies is kept.
static const char *retry_record(Rerun *rerun, const Record *record) {
    step_until(&rerun->world, record->tick);
    if (record->kind == RECORD_ORDER) {
        give_order(&rerun->world, record);
    }
    return NULL;
}

bool replay_world_at(const Replay *replay, int32_t tick, World *world, const char *file,
                     Errors *errors) {
    tick = min32(tick, replay->ticks);
    const Mark *mark = replay_mark_at(replay, tick);
    bool exact = mark->rules_version == RULES_VERSION;
    Verification result = {.verdict = VERDICT_SAME};
    Rerun rerun = {.content = replay->content, .effort_max = RERUN_EFFORT_MAX};
    RecordCursor cursor = replay_cursor(replay, mark);
    Record record;
    bool ok = record_cursor_next(&cursor, &record) &&
              judge(&rerun, start_from(&rerun, &record), record.tick, &result);
    while (ok && record_cursor_next(&cursor, &record) && record.tick <= tick) {
        ok = judge(&rerun, (exact ? compare : retry_record)(&rerun, &record), record.tick, &result);
    }
    if (ok) {
        step_until(&rerun.world, tick);
        ok = judge(&rerun, NULL, tick, &result);
    }
    if (ok) {
        *world = rerun.world;
        world->effort_max = UINT64_MAX;
        // Ticks never decrease, even if other rules have stopped the clock sooner.
        world->view.tick = max32(world->view.tick, tick);
    } else {
        verification_report(&result, file, errors);
        drop_world(&rerun);
    }
    view_clear(&rerun.shown);
    record_cursor_deinit(&cursor);
    return ok;
}
