// Tables of waves read alike however they were saved, and a wrong row is never misread.
#include "tests/common/content/fixture.h"

SUITE(waves);

#define PLAIN "5 0 10 0 0 100\n8 1 0 2 3 1500\n"

Test(waves, a_row_is_a_count_for_each_kind_and_a_delay) {
    Content *content = texts_accept((Texts){.waves = PLAIN});
    const Waves *waves = &content->waves;
    cr_assert_eq(waves->rows.count, 2);
    cr_assert_arr_eq(waves->columns.items, ((int32_t[]){0, 1, 2, 3, 4}), 5 * sizeof(int32_t));
    cr_assert_arr_eq(waves_counts(waves, 1), ((int32_t[]){8, 1, 0, 2, 3}), 5 * sizeof(int32_t));
    cr_assert_arr_eq(&waves->rows.items[0], (&(Wave){15, 100, 100, 0}), sizeof(Wave));
    content_release(content);
}

Test(waves, a_header_chooses_and_orders_the_columns) {
    Content *content = texts_accept(
        (Texts){.waves = "Bosses Delay (ms) Ogres health Gold Goblins\n1 250 2 150 3"});
    const Waves *waves = &content->waves;
    cr_assert_eq(waves->columns.count, 2);
    cr_assert_arr_eq(waves->columns.items, ((int32_t[]){2, 1}), 2 * sizeof(int32_t));
    cr_assert_arr_eq(waves_counts(waves, 0), ((int32_t[]){2, 3}), 2 * sizeof(int32_t));
    cr_assert_arr_eq(&waves->rows.items[0], (&(Wave){5, 250, 150, 1}), sizeof(Wave));
    content_release(content);
}

Test(waves, every_spelling_gives_one_hash) {
    static const char *const SPELLINGS[] = {
        "\xEF\xBB\xBF"
        "5 0 10 0 0 100\r\n\r\n  8  1  0 2 3 1500  ",
        "5\t0\t10\t0\t0\t100\t\t\r8\t1\t0\t2\t3\t1500\r",
        "5\t\t0\t10\t0\t0\t100\n8\t\t1\t0\t2\t3\t1500\n",
        "sep=;\n;;;;\n;5;0;10;0;0;100;;\n;;;\n;8;1;0;2;3;1500;;\n",
        "\"5\",\"0\",\"10\",\"0\",\"0\",\"100\",\"\"\n8, 1, 0, 2, 3, 1500.0\n",
        "5,0;10\t0 0 100\n8 1,0;2\t3 1500\n",
        "# goblin ogre delay\n5 0 10 0 0 100 # easy\n\"# hard, this\",,\n8 1 0 2 3 1500#x\n",
        "Goblin waves\nWaves 1 to 50\nExported 2027-01-02 15:00,,,\n" PLAIN,
        "\"My waves\n5 0 10 0 0 100 # 12\"\n8 1 0 2 3 1500",
        "Level 2\nGOBLINS Gold Goblins ogre STEINRIESE ü Dragon Delay (ms)\n" PLAIN,
        "goblin\tgold-goblin\togre\tgolem\tdragon\tdelay_ms\n" PLAIN,
        "Wave #,Goblin,Gold Goblin,Ogre,Golem,Dragon,Delay\n1,5,0,10,0,0,100\n2,8,1,0,2,3,1500",
        "#;goblin;gold_goblin;ogre;golem;dragon;delay\n1;5;0;10;0;0;100\n2;8;1;0;2;3;1500",
        "delay,,goblin,gold_goblin,ogre,golem,dragon,health\n100,,5,0,10,0,0,100\n"
        "1500,,8,1,0,2,3,100",
        "goblin,gold_goblin,ogre,golem,dragon,delay,Notes\n5,0,10,0,0,100,a calm start; 2 min\n"
        "8,1,0,2,3,1500,50% harder",
        "\"Waves\ndraft 2\",,\n\"#\",Goblin,Gold Goblin,Ogre,Golem,Dragon,Delay,Health %\n"
        "1,5,0,10,0,0,100,100%\n2,8,1,0,2,3,1500,100.00%",
        "Goblin;Gold Goblin;Ogre;Golem;Dragon;Health %;Delay (ms);Notes\n"
        "5;0;10;0;0;100\xC2\xA0%;100;\"\"\"calm\"\"; so\"\n8;1;0;2;3;100 %;1500;\"unclosed",
    };
    Hash plain = texts_hash((Texts){.waves = PLAIN});
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        cr_assert_eq(texts_hash((Texts){.waves = SPELLINGS[i]}), plain, "%s", SPELLINGS[i]);
    }
}

Test(waves, what_the_first_release_read_rightly_reads_the_same) {
    static const char *const SPELLINGS[] = {
        "goblin,ogre,delay\n,5,1,500\n,8,2,400",
        ",goblin,ogre,delay\n5,1,500\n8,2,400",
        "; goblin, ogre, delay\n5, 1, 500\n8, 2, 400",
        "goblin,,ogre,delay\n5,1,500\n8,2,400",
        "goblin;ogre;delay\n5;;1;;500\n8;;2;;400",
        "goblin,ogre,delay,notes\n5,1,500,50%\n8,2,400,75%, or so",
        "goblin;ogre;delay;health;notes\n5;1;500;100;50%\n8;2;400;100",
        "\"Wave\nnumber\",Goblin,Ogre,Delay\n1,5,1,500\n2,8,2,400",
        "\"My waves\n\"goblin\",\"ogre\",\"delay\"\n5,1,500\n8,2,400",
        "goblin,ogre,delay,notes\n5,1,500,\"calm\n# the \"hard\" one\n8,2,400",
    };
    Hash plain = texts_hash((Texts){.waves = "goblin ogre delay\n5 1 500\n8 2 400"});
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        cr_assert_eq(texts_hash((Texts){.waves = SPELLINGS[i]}), plain, "%s", SPELLINGS[i]);
    }
}

static void refuse_all(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        texts_refuse((Texts){.waves = cases[i][0]}, cases[i][1]);
    }
}

Test(waves, each_wrong_row_is_named) {
    static const char *const CASES[][2] = {
        {PLAIN "20 5 30 0 200\n1 1 1 1 1 1 1\n1 12x 0 -1 0 600001",
         "waves:3: 5 numbers, expected 6\nwaves:4: 7 numbers, expected 6\n"
         "waves:5: gold_goblin: '12x' is not a whole number\nwaves:5: golem: -1 is out of range\n"
         "waves:5: delay: 600001 is out of range"},
        {"60000 60000 0 0 0 0", "waves:1: 120000 enemies, and a wave has at most 100000"},
        {"goblin bosses delay\n2 3 100", "waves:2: 3 bosses among only 2 enemies"},
        {"wave goblin delay\n1 1 1\n2 1 1\n4 1 1\n5 1 1", "waves:4: this wave is numbered 4"},
        {PLAIN "Total\n", "waves:3: 'Total' is not a number"},
        {"# nothing\n", "waves: there are no waves"},
        {"5 0 10 0 0 100\n\xFF", "waves:2: this is not UTF-8"},
    };
    refuse_all(CASES, COUNT_OF(CASES));
}

Test(waves, a_wrong_first_row_is_not_a_title) {
    static const char *const CASES[][2] = {
        {"five 0 10 0 0 100\n" PLAIN, "waves:1: goblin: 'five'"},
        {"5 0\n" PLAIN, "waves:1: 2 numbers"},
        {"5|0|10|0|0|100\n" PLAIN, "waves:1: 1 number,"},
        {"Wave one: 5 0 10 0 0 100\n" PLAIN, "waves:1: 'Wave' is not a number"},
        {"#DIV/0!,0,10,0,0,100\n" PLAIN, "waves:1: goblin: '#DIV/0!'"},
        {PLAIN "#N/A,0,10,0,0,100\n", "waves:3: goblin: '#N/A'"},
    };
    refuse_all(CASES, COUNT_OF(CASES));
}

Test(waves, columns_never_shift) {
    static const char *const CASES[][2] = {
        {"5,,10,0,0,100", "waves:1: cell 2 is empty"},
        {"5\t\t10\t0\t0\t100", "waves:1: cell 2 is empty"},
        {"5;\"\";10;0;0;100;7", "waves:1: cell 2 is empty"},
        {PLAIN "5\t\t10\t0\t0\t100\t7", "waves:3: this row and line 1 leave different cells"},
        {PLAIN ",0,10,0,0,100,7", "waves:3: this row and line 1 leave different cells"},
        {"5 0 10 0 1,500", "waves:1: '1,500' may be one number or two"},
        {"5,0,10,0,1,000", "waves:1: '1,000' may be one number or two"},
        {"5;0;10;0;1 500", "waves:1: '1 500' may be one number or two"},
        {"5;0;2,5;0;100", "waves:1: '2,5' may be one number or two"},
        {"5,0,10,0,0,\"1,500\"", "waves:1: delay: '1,500' is not a whole number"},
        {"5;0;10;0;0;1.000", "waves:1: delay: '1.000' is not a whole number"},
        {"goblin,delay,notes\n5,1,500", "waves:2: 3 numbers, expected 2"},
        {"goblin,ogre,delay\n5,,1,500", "waves:2: ogre: the cell is empty: write 0"},
        {"goblin,ogre,delay\n1,1,1\n,5,1,500", "waves:3: goblin: the cell is empty"},
        {"goblin,ogre,delay,notes\n5,,500,3 minutes", "waves:2: ogre: the cell is empty"},
        {"goblin,,ogre,delay\n5,1,,500,2", "waves:2: '1' is in a column without a title"},
        {"Gold Goblins;Ogres;Delay (ms);Notes\n5;1;;a calm start",
         "waves:2: Delay (ms): the cell is empty"},
        {"goblin,delay,health,notes\n5,1,500,110%,a calm start", "waves:2: 4 numbers, expected 3"},
        {"goblin;delay;health;notes\n5;12,00;110%;a calm start", "waves:2: '12,00' may be one"},
        {"goblin,delay\n50%,100", "waves:2: goblin: '50%' is not a whole number"},
    };
    refuse_all(CASES, COUNT_OF(CASES));
}

Test(waves, a_line_break_in_a_cell_is_one_error) {
    static const char *const CASES[][2] = {
        {"Delay,\"Gold\nGoblins\"\n1,2", "waves:1: a quoted cell runs on to line 2"},
        {"wave,ogre,delay,notes\n1,1,1,\"a \"\"b\"\"\n\nc, 2\"\n2,1,1,",
         "waves:2: a quoted cell runs on to line 4"},
    };
    refuse_all(CASES, COUNT_OF(CASES));
}

Test(waves, a_wrong_header_is_one_error_and_not_a_title) {
    static const char *const CASES[][2] = {
        {"ogre goblin gold_goblin golem dragon dealy\n" PLAIN, "waves:1: the column 'dealy'"},
        {"goblin,orc,delay\n1,2,3\n4,5,6", "waves:1: the column 'orc' is not an enemy"},
        {"goblin,Delay (s)\n1,2", "waves:1: the column 'Delay (s)'"},
        {"goblin Goblins delay\n1 2 3", "waves:1: the column 'Goblins' repeats 'goblin'"},
        {"goblin ogre\n1 2", "waves:1: the header has no 'delay' column"},
        {"wave delay\n1 2", "waves:1: the header names no enemy"},
        {"goblin,notes,delay\n1,a,2", "waves:1: the column 'notes' must be the last"},
    };
    refuse_all(CASES, COUNT_OF(CASES));
}

Test(waves, a_header_in_a_comment_is_not_passed_over_for_other_columns) {
    static const char *const CASES[][2] = {
        {"# goblin ogre golem dragon delay\n" PLAIN, "waves:1: a # makes this header a comment"},
        {"Marsh\nWave # Goblins Ogres Golems Dragons Delay\n" PLAIN, "waves:2: a # makes"},
        {"#,\tgoblin,\togre,\tgolem,\tdragon,\tdelay\n" PLAIN, "waves:1: a # makes"},
        {"#ogre goblin gold_goblin golem dragon delay\n# easy\n" PLAIN, "waves:1: a # makes"},
        {"# goblin ogre golem dragon delay\n# delay is in ms\n" PLAIN, "waves:1: a # makes"},
    };
    refuse_all(CASES, COUNT_OF(CASES));
    static const char *const HARMLESS[] = {
        "# goblin gold_goblin ogre golem dragon delay\n" PLAIN,
        "# the delay of each goblin is short\n" PLAIN,
        "# goblin ogre golem dragon delay\ngoblin gold_goblin ogre golem dragon delay\n" PLAIN,
    };
    for (size_t i = 0; i < COUNT_OF(HARMLESS); i++) {
        content_release(texts_accept((Texts){.waves = HARMLESS[i]}));
    }
}

Test(waves, an_enemy_may_share_a_columns_name) {
    const char *boss = "[enemy boss]\nhealth=1\nspeed=1";
    texts_refuse((Texts){boss, .waves = "goblin bosses delay\n1 1 1"},
                 "waves:1: the column 'bosses' has two meanings");
    Content *content = texts_accept((Texts){boss, .waves = "boss boss_count delay\n2 1 1"});
    cr_assert_eq(content->waves.columns.items[0], content_find_enemy(content, "Boss"));
    cr_assert_eq(content->waves.rows.items[0].bosses, 1);
    content_release(content);
}
