// Rules, enemies and trees of upgrades, and the sense that their keys must make together.
#include "tests/common/content/fixture.h"

SUITE(units);

#define SECOND "[upgrade second]\nfrom=archer\ncost=20\ndamage=15\n"
#define LEFT "[upgrade left]\nfrom=second\ncost=30\nattack=splash\nradius=1\n"
#define RIGHT "[upgrade right]\nfrom=second\ncost=40\nname=Right Hand\n"

Test(units, an_upgrade_keeps_what_it_does_not_set) {
    Content *content = texts_accept((Texts){.more = SECOND LEFT RIGHT});
    const AllyKind *second = &content->allies.items[content_find_ally(content, "second")];
    cr_assert(second->parent == 0 && second->upgrade_count == 2);
    cr_assert_str_eq(second->sprite, "archer/2");
    cr_assert_str_eq(content->allies.items[second->upgrades[0]].sprite, "archer/a");
    const AllyKind *right = &content->allies.items[second->upgrades[1]];
    cr_assert_str_eq(right->sprite, "archer/b");
    cr_assert(right->damage == 15 && right->reload_ms == 800 && right->range_centi == 250);
    cr_assert(right->attack == ATTACK_SINGLE && right->level == 3 && right->root == 0);
    cr_assert(right->total_cost == 110 && right->upgrade_count == 0);
    assert_contains(buffer_text(&content->units_text), RIGHT);
    content_release(content);
}

Test(units, every_spelling_and_order_gives_one_hash) {
    Hash plain = texts_hash((Texts){.more = SECOND LEFT RIGHT});
    cr_assert_eq(texts_hash((Texts){.more = LEFT RIGHT SECOND}), plain);
    const char *typed =
        "\xEF\xBB\xBF; notes\r\n[ Upgrade  Second ] # x\r\n  Damage = 15.0\r\n\tCOST: 20 ; y\r\n"
        "from = \"Archer\" # the one that every player can afford\r\nrange = 2.50\r\n" LEFT
        "[upgrade right]\nname = Right\xC2\xA0 Hand\xE2\x80\x8B # z\nfrom=second\ncost=40";
    cr_assert_eq(texts_hash((Texts){.more = typed}), plain);
    cr_assert_neq(texts_hash((Texts){.more = SECOND RIGHT LEFT}), plain);
}

Test(units, a_percentage_may_have_its_sign) {
    cr_assert_eq(texts_hash((Texts){.more = SECOND "loot = 70%\narmour_break = 5 %"}),
                 texts_hash((Texts){.more = SECOND "loot = 70\narmour_break = 5"}));
    texts_refuse((Texts){.more = SECOND "targets = 70%\nloot = %"},
                 "more:5: targets: '70%'\nmore:6: loot: '%'");
}

Test(units, a_heading_where_two_files_were_joined_is_not_lost) {
    Hash plain = texts_hash((Texts){.more = SECOND LEFT});
    cr_assert_eq(texts_hash((Texts){.more = SECOND "\xEF\xBB\xBF" LEFT}), plain);
    cr_assert_eq(texts_hash((Texts){.more = SECOND "\f" LEFT}), plain);
}

Test(units, rooms_start_on_normal_or_else_the_first) {
    static const char *const CASES[][2] = {
        {"", "normal"},
        {"[difficulty easy]\n[difficulty normal]", "normal"},
        {"[difficulty calm]\n[difficulty wild]", "calm"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Content *content = texts_accept((Texts){.more = CASES[i][0]});
        const Difficulty *chosen = &content->difficulties.items[content->default_difficulty];
        cr_assert_str_eq(chosen->id, CASES[i][1]);
        cr_assert_eq(chosen->health_percent, 100);
        content_release(content);
    }
}

Test(units, each_mistake_is_one_error_on_its_line) {
    static const char *const CASES[][2] = {
        {"[enemy a]\nhealth=12x\nspeed=31\nspeed=1",
         "more:2: health: '12x'\nmore:3: speed: 31 is out of range\nmore:4: 'speed' is already"},
        {"[enemy a]\nhelth=1\nspeed=1", "more:2: unknown key 'helth': did you mean 'health'?"},
        {"[enemy a]\nhealth 1\nspeed=1", "more:2: 'health 1' is not 'key = value'"},
        {SECOND "[enemy a\nhealth=1\nspeed=1", "more:5: this heading lacks its ']'"},
        {"[enemy a]\nspeed=1", "more:1: 'health' is missing"},
        {"[enemy Goblin]", "more:1: 'goblin' is already defined at units:9"},
        {"[upgrade archer]", "more:1: 'archer' is already defined at units:4"},
        {"[rules]", "more:1: '[rules]' is already defined at units:1"},
        {"[enemy]\n[ally 3rd]\n[enemy a.b]",
         "more:1: [enemy ID] needs\nmore:2: [ally\nmore:3: [en"},
        {"[enemy delay_ms]", "more:1: 'delay_ms' is the name of a column"},
        {"[upgrad second]\n" LEFT, "more:1: unknown section 'upgrad'"},
        {"cost=1", "more:1: a heading such as [rules] must come first"},
        {LEFT, "more:2: from: there is no ally or upgrade 'second'"},
        {"[upgrade second]\ncost=1\n" LEFT, "more:1: 'from' is missing"},
        {"[upgrade second]\nfrom=left\ncost=1\n" LEFT RIGHT, "more:5: from: 'second' leads in a"},
        {"[upgrade a]\nfrom=a\ncost=1", "more:2: from: 'a' leads in a circle"},
        {SECOND LEFT RIGHT "[upgrade c]\nfrom=second\ncost=1", "more:15: from: 'second' already"},
        {SECOND "attack=pierce\n" RIGHT, "more:5: this 'attack' does nothing without 'radius'"},
        {SECOND "radius=1", "more:5: this 'radius' does nothing without 'attack"},
        {SECOND "burn=1\nslow=1\nweaken=1\naura_haste=1",
         "more:5: this 'burn'\nmore:6: this 'slow'\nmore:7: this 'weaken'\nmore:8: this 'aura"},
        {SECOND "minions=1\nminion_time=1", "more:5: this 'minions' does nothing without"},
        {SECOND "burn=1\nburn_time=2s\n" RIGHT, "more:6: burn_time: '2s'"},
        {SECOND "sprite=../x\nname=\xE2\x80\x8B", "more:6: name: is empty\nmore:5: sprite: '../x'"},
        {SECOND "name=a\xC2\xA0;b", "more:5: name: cannot be quoted twice, or hold what starts"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        texts_refuse((Texts){.more = CASES[i][0]}, CASES[i][1]);
    }
}

Test(units, missing_kinds_are_not_blamed_on_the_waves_or_the_map) {
    const char *map = "ally=archer 0 0\n214";
    texts_refuse((Texts){.units = "", .map = map},
                 "units: the pack has no [rules]\nunits: the pack has no [enemy]\n"
                 "units: the pack has no [ally]");
    texts_refuse((Texts){.units = "\xFF\xFE[", .map = map}, "units:1: this is not UTF-8");
}

Test(units, errors_in_all_three_files_are_reported_together) {
    texts_refuse((Texts){SECOND "range=0", .waves = "1 2 3", .map = "1x4"},
                 "more:5: range: 0 is out\nwaves:1: 3 numbers\nmap:1: 'x'");
}
