// The view's tables and their limits.
#include "common/view/view.h"

#include "common/base/number.h"

enum {
    LAST_SEAT = SEATS_MAX - 1,
    LAST_POINT = MAP_SIDE_MAX * CELL,
};

const char *const PHASE_NAMES[] = {"lobby", "build", "battle", "victory", "defeat", NULL};
const char *const MODE_NAMES[] = {"idle", "select", "place", "remove", "ask", NULL};

const Match MATCH_MAXIMA = {
    .lives = INT32_MAX,
    .phase = PHASE_DEFEAT,
    .wave = WAVES_MAX,
    .spawning = true,
    .patience_tick = TICK_DEADLINE_MAX,
    .timer_tick = TICK_DEADLINE_MAX,
    .speed = SPEED_MAX,
    .pause = PAUSE_WAITING,
    .pauser = LAST_SEAT,
    .host = LAST_SEAT,
    .difficulty = LAST_DIFFICULTY,
    .endless = true,
    .retries = INT32_MAX,
};

const Seat SEAT_MAXIMA = {
    .gold = INT32_MAX,
    .earned = INT32_MAX,
    .mode = MODE_ASK,
    .ready = true,
    .status = SEAT_LEFT,
    .bot = true,
    .idle = true,
    .auto_start = true,
    .speed_limit = SPEED_MAX,
    .vote = VOTE_RESIGN,
    .sold_kills = INT32_MAX,
    .sold_damage = INT32_MAX,
};

#define SIX_LETTERS LAST_LETTER, LAST_LETTER, LAST_LETTER, LAST_LETTER, LAST_LETTER, LAST_LETTER
static const Name NAME_MAXIMA = {{SIX_LETTERS, SIX_LETTERS, SIX_LETTERS, SIX_LETTERS}};

const Ally ALLY_MAXIMA = {
    .kills = INT32_MAX,
    .damage = INT32_MAX,
    .kind = LAST_ALLY_KIND,
    .owner = LAST_SEAT,
    .cell = {LAST_COLUMN, LAST_ROW},
    .targeting = TARGETING_NEAREST,
    .undoable = UPGRADE_LEVELS_MAX,
};

static const Enemy ENEMY_MAXIMA = {
    .wounds = PERCENT,
    .kind = LAST_ENEMY_KIND,
    .road = LAST_ROAD,
    .speed = CELL,
    .start_tick = TICKS_MAX,
    .start_distance = MAP_SIDE_MAX * LAST_POINT,
    .status = STATUS_ALL,
    .boss = true,
};

static const Minion MINION_MAXIMA = {.ally = ALLIES_MAX - 1, .point = {LAST_POINT, LAST_POINT}};

static const WaveRecord WAVE_MAXIMA = {
    .gold = INT32_MAX,
    .leaks = INT32_MAX,
    .lives_lost = INT32_MAX,
    .start_tick = TICK_DEADLINE_MAX,
};

static const TableShape SHAPES[] = {
    [TABLE_MATCH] = {SHAPE_OF(View, match, MATCH_MAXIMA, 1), .fixed = true},
    [TABLE_SEATS] = {SHAPE_OF(View, seats, SEAT_MAXIMA, SEATS_MAX), .fixed = true},
    [TABLE_NAMES] = {SHAPE_OF(View, names, NAME_MAXIMA, SEATS_MAX), .fixed = true},
    [TABLE_ALLIES] = {SHAPE_OF(View, allies, ALLY_MAXIMA, ALLIES_MAX)},
    [TABLE_ENEMIES] = {SHAPE_OF(View, enemies, ENEMY_MAXIMA, ENEMIES_MAX),
                       .tick_cell = offsetof(Enemy, start_tick) / sizeof(int32_t)},
    [TABLE_MINIONS] = {SHAPE_OF(View, minions, MINION_MAXIMA, MINIONS_MAX)},
    [TABLE_WAVES] = {SHAPE_OF(View, waves, WAVE_MAXIMA, WAVES_MAX)},
};

Tables view_tables(const View *view) {
    return TABLES_OF(view, SHAPES);
}

void view_describe(const View *view, Words *changes) {
    changes_add_advance(changes, view->tick);
    tables_describe(view_tables(view), view->tick, changes);
}

bool view_apply_change(View *view, const Content *content, const Change *change) {
    switch (change->kind) {
    case CHANGE_ADVANCE:
        if (change->ticks > TICKS_MAX - view->tick) {
            return false;
        }
        view->tick += change->ticks;
        return true;
    case CHANGE_EFFECT:
        return true;
    default:
        return tables_apply(view_tables(view), content, view->tick, change);
    }
}

bool view_apply(View *view, const Content *content, WordSpan changes) {
    while (changes.count > 0) {
        Change change;
        if (!changes_next(&changes, &change) || !view_apply_change(view, content, &change)) {
            return false;
        }
    }
    return true;
}

bool view_equal(const View *a, const View *b) {
    return a->tick == b->tick && tables_equal(view_tables(a), view_tables(b));
}

void view_copy(View *to, const View *from) {
    tables_copy(view_tables(to), view_tables(from));
    to->tick = from->tick;
}

void view_clear(View *view) {
    tables_clear(view_tables(view));
    view->tick = 0;
}
