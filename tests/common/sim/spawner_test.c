// The spawner, tick by tick.
#include "common/base/text.h"
#include "tests/support/monkey.h"
#include "tests/support/suite.h"

SUITE(spawner);

// Each spawn is "TICK:KIND/ROAD", with the kind's column and the road counted from 1.
static void assert_spawns(const char *map, const char *row, const char *expected) {
    char *text = text_format("map = %s\n[waves]\n%s\n", map, row);
    Content *content = frozen_content(text);
    World world;
    world_init(&world, content, 0);
    world_order(&world, &(Order){.command.kind = COMMAND_JOIN});
    world_order(&world, &(Order){.command.kind = COMMAND_START});
    world_order(&world, &(Order){.command = {COMMAND_READY, true}});
    Buffer log = {0};
    while (world.view.match.spawning) {
        world_step(&world);
        ROWS_EACH (enemy, &world.view.enemies) {
            if (enemy->start_tick == world.view.tick) {
                buffer_printf(&log, "%d:%d/%d ", world.view.tick, enemy->kind + 1, enemy->road + 1);
            }
        }
    }
    buffer_printf(&log, "done %d", world.view.tick);
    cr_assert_str_eq(buffer_text(&log), expected);
    ARRAY_FREE(&log);
    world_deinit(&world);
    content_release(content);
    free(text);
}

Test(spawner, kinds_come_in_column_order_on_alternate_roads) {
    assert_spawns("twin", "5 0 10 0 0 100",
                  "1:1/1 4:1/2 7:1/1 10:1/2 13:1/1 16:3/2 19:3/1 22:3/2 25:3/1 28:3/2 "
                  "31:3/1 34:3/2 37:3/1 40:3/2 43:3/1 done 43");
}

Test(spawner, zeros_take_no_time) {
    assert_spawns("lane", "0 0 0 0 2 1000", "1:5/1 31:5/1 done 31");
    assert_spawns("lane", "1 0 0 0 1 1000", "1:1/1 31:5/1 done 31");
    assert_spawns("lane", "0 0 0 0 0 1000", "done 1");
    assert_spawns("twin", "1 1 1 0 0 0", "1:1/1 1:2/2 1:3/1 done 1");
}

Test(spawner, delays_accumulate_exactly) {
    // 4.5 ticks apart, each on the first tick by which it is due.
    assert_spawns("lane", "7 0 0 0 0 150",
                  "1:1/1 6:1/1 10:1/1 15:1/1 19:1/1 24:1/1 28:1/1 done 28");
    // 0.6 ticks apart.
    assert_spawns("lane", "6 0 0 0 0 20", "1:1/1 2:1/1 3:1/1 3:1/1 4:1/1 4:1/1 done 4");
}
