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
MEASURE(player_kills, clamp32(view_deeds(view, slot).kills, 0, INT32_MAX))
MEASURE(sale_value, ally_sell_value(world->content, &view->allies.items[slot]))
MEASURE(road, view->enemies.items[slot].road + 1)
MEASURE(distance, (int32_t)(enemy_distance(&view->enemies.items[slot], view->tick) * 100 / CELL))
MEASURE(slowed, (view->enemies.items[slot].status & STATUS_SLOWED) != 0)
MEASURE(burning, (view->enemies.items[slot].status & STATUS_BURNING) != 0)
MEASURE(weakened, (view->enemies.items[slot].status & STATUS_WEAKENED) != 0)

#define CELL_OF(Struct, member) .offset = offsetof(Struct, member)

const Property PROPERTIES[] = {
    {"tick", SUBJECT_MATCH, TERM_NUMBER, .measure = tick},
    {"phase", SUBJECT_MATCH, TERM_PHASE, CELL_OF(Match, phase)},
    {"wave", SUBJECT_MATCH, TERM_NUMBER, CELL_OF(Match, wave)},
    {"lives", SUBJECT_MATCH, TERM_NUMBER, CELL_OF(Match, lives)},
    {"enemies", SUBJECT_MATCH, TERM_NUMBER, .measure = count_enemies},
    {"allies", SUBJECT_MATCH, TERM_NUMBER, .measure = count_allies},
    {"minions", SUBJECT_MATCH, TERM_NUMBER, .measure = count_minions},
    {"spawning", SUBJECT_MATCH, TERM_FLAG, CELL_OF(Match, spawning)},
    {"paused", SUBJECT_MATCH, TERM_FLAG, .measure = paused},
    {"speed", SUBJECT_MATCH, TERM_NUMBER, .measure = speed},
    {"host", SUBJECT_MATCH, TERM_PLAYER, .measure = host},
    {"players", SUBJECT_MATCH, TERM_NUMBER, .measure = players},
    {"difficulty", SUBJECT_MATCH, TERM_DIFFICULTY, CELL_OF(Match, difficulty)},
    {"endless", SUBJECT_MATCH, TERM_FLAG, CELL_OF(Match, endless)},
    {"retries", SUBJECT_MATCH, TERM_NUMBER, CELL_OF(Match, retries)},
    {"next_wave_tick", SUBJECT_MATCH, TERM_NUMBER, .measure = next_wave_tick},
    {"early_bonus", SUBJECT_MATCH, TERM_NUMBER, .measure = early_bonus},

    {"gold", SUBJECT_PLAYER, TERM_NUMBER, CELL_OF(Seat, gold)},
    {"earned", SUBJECT_PLAYER, TERM_NUMBER, CELL_OF(Seat, earned)},
    {"kills", SUBJECT_PLAYER, TERM_NUMBER, .measure = player_kills},
    {"status", SUBJECT_PLAYER, TERM_STATUS, CELL_OF(Seat, status)},
    {"mode", SUBJECT_PLAYER, TERM_MODE, CELL_OF(Seat, mode)},
    {"ready", SUBJECT_PLAYER, TERM_FLAG, CELL_OF(Seat, ready)},
    {"idle", SUBJECT_PLAYER, TERM_FLAG, CELL_OF(Seat, idle)},
    {"bot", SUBJECT_PLAYER, TERM_FLAG, CELL_OF(Seat, bot)},
    {"auto_start", SUBJECT_PLAYER, TERM_FLAG, CELL_OF(Seat, auto_start)},

    {"leaks", SUBJECT_WAVE, TERM_NUMBER, CELL_OF(WaveRecord, leaks)},
    {"lives_lost", SUBJECT_WAVE, TERM_NUMBER, CELL_OF(WaveRecord, lives_lost)},
    {"gold", SUBJECT_WAVE, TERM_NUMBER, CELL_OF(WaveRecord, gold)},
    {"start_tick", SUBJECT_WAVE, TERM_NUMBER, CELL_OF(WaveRecord, start_tick)},

    {"kind", SUBJECT_ALLY, TERM_ALLY, CELL_OF(Ally, kind)},
    {"owner", SUBJECT_ALLY, TERM_PLAYER, CELL_OF(Ally, owner)},
    {"targeting", SUBJECT_ALLY, TERM_TARGETING, CELL_OF(Ally, targeting)},
    {"kills", SUBJECT_ALLY, TERM_NUMBER, CELL_OF(Ally, kills)},
    {"damage", SUBJECT_ALLY, TERM_NUMBER, .measure = world_ally_damage},
    {"value", SUBJECT_ALLY, TERM_NUMBER, .measure = sale_value},

    {"kind", SUBJECT_ENEMY, TERM_ENEMY, CELL_OF(Enemy, kind)},
    {"health", SUBJECT_ENEMY, TERM_NUMBER, .measure = world_enemy_health},
    {"road", SUBJECT_ENEMY, TERM_NUMBER, .measure = road},
    {"distance", SUBJECT_ENEMY, TERM_CENTI, .measure = distance},
    {"speed", SUBJECT_ENEMY, TERM_CENTI, CELL_OF(Enemy, speed)},
    {"boss", SUBJECT_ENEMY, TERM_FLAG, CELL_OF(Enemy, boss)},
    {"slowed", SUBJECT_ENEMY, TERM_FLAG, .measure = slowed},
    {"burning", SUBJECT_ENEMY, TERM_FLAG, .measure = burning},
    {"weakened", SUBJECT_ENEMY, TERM_FLAG, .measure = weakened},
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
