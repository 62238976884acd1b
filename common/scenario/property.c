// Finding a subject in the world, and measuring it.
#include "common/scenario/property.h"

#define COUNTER(function, rows)                                 \
    static int32_t function(const World *world, int32_t slot) { \
        (void)slot;                                             \
        int32_t count = 0;                                      \
        ROWS_EACH (row, &world->view.rows) {                    \
            count++;                                            \
        }                                                       \
        return count;                                           \
    }

COUNTER(count_enemies, enemies)
COUNTER(count_allies, allies)
COUNTER(count_minions, minions)

#define MEASURE(function, value)                                \
    static int32_t function(const World *world, int32_t slot) { \
        const View *view = &world->view;                        \
        (void)view;                                             \
        (void)slot;                                             \
        return value;                                           \
    }

MEASURE(tick, view->tick)
MEASURE(paused, view->match.pause != PAUSE_NONE)
MEASURE(speed, view_speed(view))
MEASURE(host, view_host(view))
MEASURE(players, view_player_count(view))
MEASURE(next_wave_tick, view_next_wave_tick(view))
MEASURE(early_bonus, view_early_bonus(view, world->content))
MEASURE(sale_value, ally_sell_value(world->content, &view->allies.items[slot]))
MEASURE(road, view->enemies.items[slot].road + 1)
MEASURE(distance, (int32_t)(enemy_distance(&view->enemies.items[slot], view->tick) * 100 / CELL))
MEASURE(slowed, (view->enemies.items[slot].status & STATUS_SLOWED) != 0)
MEASURE(burning, (view->enemies.items[slot].status & STATUS_BURNING) != 0)
MEASURE(weakened, (view->enemies.items[slot].status & STATUS_WEAKENED) != 0)

static int32_t player_kills(const World *world, int32_t seat) {
    int32_t kills = world->view.seats[seat].sold_kills;
    ROWS_EACH (ally, &world->view.allies) {
        kills = amount_add(kills, ally->owner == seat ? ally->kills : 0);
    }
    return kills;
}

#define CELL_OF(Row, member) .offset = offsetof(Row, member)

const Property PROPERTIES[] = {
    {SUBJECT_MATCH, "tick", TERM_NUMBER, .measure = tick},
    {SUBJECT_MATCH, "phase", TERM_PHASE, CELL_OF(Match, phase)},
    {SUBJECT_MATCH, "wave", TERM_NUMBER, CELL_OF(Match, wave)},
    {SUBJECT_MATCH, "lives", TERM_NUMBER, CELL_OF(Match, lives)},
    {SUBJECT_MATCH, "enemies", TERM_NUMBER, .measure = count_enemies},
    {SUBJECT_MATCH, "allies", TERM_NUMBER, .measure = count_allies},
    {SUBJECT_MATCH, "minions", TERM_NUMBER, .measure = count_minions},
    {SUBJECT_MATCH, "spawning", TERM_FLAG, CELL_OF(Match, spawning)},
    {SUBJECT_MATCH, "paused", TERM_FLAG, .measure = paused},
    {SUBJECT_MATCH, "speed", TERM_NUMBER, .measure = speed},
    {SUBJECT_MATCH, "host", TERM_PLAYER, .measure = host},
    {SUBJECT_MATCH, "players", TERM_NUMBER, .measure = players},
    {SUBJECT_MATCH, "difficulty", TERM_DIFFICULTY, CELL_OF(Match, difficulty)},
    {SUBJECT_MATCH, "endless", TERM_FLAG, CELL_OF(Match, endless)},
    {SUBJECT_MATCH, "retries", TERM_NUMBER, CELL_OF(Match, retries)},
    {SUBJECT_MATCH, "next_wave_tick", TERM_NUMBER, .measure = next_wave_tick},
    {SUBJECT_MATCH, "early_bonus", TERM_NUMBER, .measure = early_bonus},

    {SUBJECT_PLAYER, "gold", TERM_NUMBER, CELL_OF(Seat, gold)},
    {SUBJECT_PLAYER, "earned", TERM_NUMBER, CELL_OF(Seat, earned)},
    {SUBJECT_PLAYER, "kills", TERM_NUMBER, .measure = player_kills},
    {SUBJECT_PLAYER, "status", TERM_STATUS, CELL_OF(Seat, status)},
    {SUBJECT_PLAYER, "mode", TERM_MODE, CELL_OF(Seat, mode)},
    {SUBJECT_PLAYER, "ready", TERM_FLAG, CELL_OF(Seat, ready)},
    {SUBJECT_PLAYER, "idle", TERM_FLAG, CELL_OF(Seat, idle)},
    {SUBJECT_PLAYER, "bot", TERM_FLAG, CELL_OF(Seat, bot)},
    {SUBJECT_PLAYER, "auto_start", TERM_FLAG, CELL_OF(Seat, auto_start)},

    {SUBJECT_WAVE, "leaks", TERM_NUMBER, CELL_OF(WaveRecord, leaks)},
    {SUBJECT_WAVE, "lives_lost", TERM_NUMBER, CELL_OF(WaveRecord, lives_lost)},
    {SUBJECT_WAVE, "gold", TERM_NUMBER, CELL_OF(WaveRecord, gold)},
    {SUBJECT_WAVE, "start_tick", TERM_NUMBER, CELL_OF(WaveRecord, start_tick)},

    {SUBJECT_ALLY, "kind", TERM_ALLY, CELL_OF(Ally, kind)},
    {SUBJECT_ALLY, "owner", TERM_PLAYER, CELL_OF(Ally, owner)},
    {SUBJECT_ALLY, "targeting", TERM_TARGETING, CELL_OF(Ally, targeting)},
    {SUBJECT_ALLY, "kills", TERM_NUMBER, CELL_OF(Ally, kills)},
    {SUBJECT_ALLY, "damage", TERM_NUMBER, .measure = world_ally_damage},
    {SUBJECT_ALLY, "value", TERM_NUMBER, .measure = sale_value},

    {SUBJECT_ENEMY, "kind", TERM_ENEMY, CELL_OF(Enemy, kind)},
    {SUBJECT_ENEMY, "health", TERM_NUMBER, .measure = world_enemy_health},
    {SUBJECT_ENEMY, "road", TERM_NUMBER, .measure = road},
    {SUBJECT_ENEMY, "distance", TERM_CENTI, .measure = distance},
    {SUBJECT_ENEMY, "speed", TERM_CENTI, CELL_OF(Enemy, speed)},
    {SUBJECT_ENEMY, "boss", TERM_FLAG, CELL_OF(Enemy, boss)},
    {SUBJECT_ENEMY, "slowed", TERM_FLAG, .measure = slowed},
    {SUBJECT_ENEMY, "burning", TERM_FLAG, .measure = burning},
    {SUBJECT_ENEMY, "weakened", TERM_FLAG, .measure = weakened},
    {0},
};

static int32_t find_enemy(const World *world, int32_t number) {
    const View *view = &world->view;
    Sightings queue = {0};
    ROWS_EACH (enemy, &view->enemies) {
        int64_t remaining =
            world->content->map.roads.items[enemy->road].length - enemy_distance(enemy, view->tick);
        ARRAY_PUSH(&queue, (Sighting){.slot = ROWS_SLOT(&view->enemies, enemy), .rank = remaining});
    }
    int32_t slot = NO_SLOT;
    if (number >= 1 && (size_t)number <= queue.count) {
        sightings_sort(&queue);
        slot = queue.items[number - 1].slot;
    }
    ARRAY_FREE(&queue);
    return slot;
}

// The subject's row, or NULL.
static const char *find_row(const World *world, Subject subject, int32_t *slot) {
    const View *view = &world->view;
    *slot = subject.number;
    switch (subject.kind) {
    case SUBJECT_MATCH:
        return (const char *)&view->match;
    case SUBJECT_PLAYER:
        return (const char *)&view->seats[*slot];
    case SUBJECT_WAVE:
        return ROWS_HAS(&view->waves, *slot - 1) ? (const char *)&view->waves.items[*slot - 1]
                                                 : NULL;
    case SUBJECT_ALLY:
        *slot = view_ally_at(view, subject.cell);
        return *slot == NO_SLOT ? NULL : (const char *)&view->allies.items[*slot];
    case SUBJECT_ENEMY:
        *slot = find_enemy(world, subject.number);
        return *slot == NO_SLOT ? NULL : (const char *)&view->enemies.items[*slot];
    }
    return NULL;
}

bool property_read(const Property *property, Subject subject, const World *world, int32_t *value) {
    int32_t slot;
    const char *row = find_row(world, subject, &slot);
    if (row && property->measure) {
        *value = property->measure(world, slot);
    } else if (row) {
        memcpy(value, row + property->offset, sizeof *value);
    }
    return row != NULL;
}
