// Maps read alike however they were saved, and each fault of a road names its cell.
#include "common/content/road.h"
#include "tests/common/content/fixture.h"

SUITE(map);

#define GRID "02200\n11144\n33344\n"

Test(map, roads_run_side_by_side_from_the_edge_to_the_house) {
    Content *content = texts_accept((Texts){.map = "name = Two Roads\nhealth = 80\n"
                                                   "00000\n44111\n44333\n02200\n"
                                                   "ally = Archer 2 3\n"});
    const Map *map = &content->map;
    cr_assert(map->width == 5 && map->height == 4 && map->health_percent == 80);
    cr_assert_str_eq(map->name, "Two Roads");
    cr_assert(map->sites.count == 2 && map->roads.count == 2 && map->allies.count == 1);
    cr_assert_arr_eq(map->allies.items, (&(StartingAlly){0, {2, 3}}), sizeof(StartingAlly));
    const Road *road = &map->roads.items[1];
    cr_assert_eq(road->length, 3 * CELL);
    cr_assert_arr_eq(road->cells.items, ((Cell[]){{4, 2}, {3, 2}, {2, 2}, {1, 2}}),
                     4 * sizeof(Cell));
    content_release(content);
}

Test(map, a_road_may_follow_the_edge_and_pass_the_house) {
    Content *content = texts_accept((Texts){.map = "11111\n00401\n00111\n"});
    const Road *road = &content->map.roads.items[0];
    cr_assert_eq(road->length, 9 * CELL);
    cr_assert_arr_eq(&road->cells.items[9], (&(Cell){2, 1}), sizeof(Cell));
    content_release(content);
}

Test(map, every_spelling_gives_one_hash) {
    static const char *const SPELLINGS[] = {
        "\xEF\xBB\xBFNAME = A, b\r\n\r\n  02200  \r\n11144 # road\r\n33344",
        "=== Map 1 ===\n# notes\n02200\n11144\n33344\nname: \"A, b\" ; why\n",
        "sep=,\nMap 30x20,,,,\n\"name = A, b\",,,,\n,,,,\n0,2,2,0,0,\n1,1,1,4,4,\n3,3,3,4,4,\n",
        ";name = A, b;;;\n;0;2;2;0;0\n;\"1\";1;1;4;4\n;3;3;3;4;4\n",
        "name=A,\xC2\xA0 b\xE2\x80\x8B # c\n0\t2\t2\t0\t0\n1 1 1 4 4\n5 5 5 4 4\nhealth=100",
    };
    Hash plain = texts_hash((Texts){.map = "name=A, b\n" GRID});
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        cr_assert_eq(texts_hash((Texts){.map = SPELLINGS[i]}), plain, "%s", SPELLINGS[i]);
    }
}

Test(map, each_mistake_is_one_error_on_its_line) {
    static const char *const CASES[][2] = {
        {"# x\n00100\n11114", "map:3: the road of 1s forks at (2, 1)"},
        {"111110\n111114", "map:1: the road of 1s forks at (1, 0)"},
        {"00000000\n11011014\n00000000",
         "map:2: the road of 1s breaks off at (1, 1)\nmap:2: the road of 1s breaks off at (4, 1)"},
        {"00000\n01140\n00000", "map:2: the road of 1s starts at (1, 1)"},
        {"00000\n11104\n00000", "map:2: the road of 1s ends at (2, 1)"},
        {"1110\n1014\n1110", "map:1: the road of 1s runs in a loop through (0, 0)"},
        {"0001\n0000\n1114", "map:1: the road of 1s has a stray piece at (3, 0)"},
        {"000\n111\n333", "map: the map has no house"},
        {"024", "map: the map has no road"},
        {"", "map: there is no grid"},
        {"0220\n" GRID, "map:1: 4 cells, and the other rows have 5"},
        {"02x00\n" GRID, "map:1: 'x' at (2, 0) is not a digit"},
        {"OOOOO\n" GRID, "map:1: 'O' at (0, 0) is not a digit"},
        {"NaN,2,2,0,0\n" GRID, "map:1: this is as wide as the grid"},
        {"０２２００\n" GRID, "map:1: this is as wide as the grid"},
        {"#REF!,2,2,0,0\n" GRID, "map:1: this is as wide as the grid"},
        {GRID "0,,2,0,0,0", "map:4: the cell at (1, 3) is empty"},
        {GRID ",0,2,0,0,0", "map:4: this row starts in another column"},
        {GRID "0,10,2,0", "map:4: the cell at (1, 3) has 2 digits"},
        {"theme frost\n" GRID, "map:1: 'theme frost' is not 'key = value'"},
        {"nmae = x\n" GRID, "map:1: unknown key 'nmae': did you mean 'name'?"},
        {GRID "ally = archer 1\nally = monk 1 0\nally = archer 1 0\nally = archer 9 -1",
         "map:4: ally: 'archer 1' is not\nmap:5: ally: there is no ally or upgrade 'monk'\n"
         "map:6: ally: (1, 0) is already taken on line 5\nmap:7: ally: (9, -1) is not a building"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        texts_refuse((Texts){.map = CASES[i][0]}, CASES[i][1]);
    }
}

Test(map, a_bare_grid_gives_faults_with_their_cells) {
    Road road = {0};
    RoadFaults faults = {0};
    Grid grid = {5, 3,
                 "11114"
                 "33034"
                 "00000"};
    cr_assert_not(road_trace(grid, '3', &road, &faults));
    cr_assert(faults.count == 1 && faults.items[0].kind == ROAD_BREAKS);
    cr_assert_arr_eq(&faults.items[0].cell, (&(Cell){1, 1}), sizeof(Cell));
    cr_assert(road_trace(grid, '1', &road, &faults));
    cr_assert_eq(road.length, 4 * CELL);
    ARRAY_FREE(&road.cells);
    ARRAY_FREE(&faults);
}
