// The art and words against the shipped pack and an unknown one, and a map in its rectangle.
#include "client/scenes/battlefield/battlefield.h"

#include "client/model/traits.h"
#include "client/platform/assets.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"
#include "common/files/pack.h"
#include "common/forecast/bot_match.h"
#include "tests/support/suite.h"

SUITE(battlefield);

typedef struct {
    Ui ui;
    Pack pack;
} Kit;

static Kit kit_load(const char *pack_folder) {
    Kit kit = {0};
    Errors errors = {0};
    assets_read(&kit.ui, "data", &errors);
    pack_load(&kit.pack, (PackPaths){.folder = pack_folder}, &errors);
    assert_no_errors(&errors);
    TEXT_COPY(kit.ui.settings.language, "ko");
    return kit;
}

static void kit_deinit(Kit *kit) {
    ui_deinit(&kit->ui);
    pack_deinit(&kit->pack);
}

static void assert_translated(const Kit *kit, const char *text) {
    cr_expect(!*text || !text_equal(pack_text(&kit->ui, text), text), "pack.ini lacks '%s'", text);
}

Test(battlefield, every_shipped_text_and_refusal_is_translated) {
    Kit kit = kit_load(NULL);
    const Content *content = kit.pack.items[0].content;
    ARRAY_EACH (kind, &content->allies) {
        assert_translated(&kit, kind->name);
        assert_translated(&kit, kind->about);
    }
    ARRAY_EACH (kind, &content->enemies) {
        assert_translated(&kit, kind->name);
        assert_translated(&kit, kind->about);
    }
    ARRAY_EACH (map, &kit.pack) {
        assert_translated(&kit, map->content->map.name);
        assert_translated(&kit, map->content->map.about);
    }
    for (Refusal refusal = REFUSAL_NONE + 1; refusal < REFUSAL_COUNT; refusal++) {
        cr_expect_str_neq(refusal_text(&kit.ui, refusal), REFUSAL_TEXTS[refusal].name);
    }
    kit_deinit(&kit);
}

Test(battlefield, every_road_has_its_tiles_and_no_tree_hides_play) {
    Kit kit = kit_load(NULL);
    ARRAY_EACH (entry, &kit.pack) {
        const Map *map = &entry->content->map;
        Terrain terrain;
        Wardrobe wardrobe;
        terrain_init(&terrain, map);
        wardrobe_init(&wardrobe, &kit.ui, entry->content);
        cr_assert_eq(terrain.gates.count, map->roads.count);
        ARRAY_EACH (piece, &terrain.roads) {
            cr_assert(wardrobe.roads[piece->mask], "%s: mask %d", entry->id, piece->mask);
            assert_contains(wardrobe.roads[piece->mask]->name, map->theme);
            cr_assert_neq(map_tile(map, piece->cell), TILE_WALL, "a road runs on past its gate");
        }
        ARRAY_EACH (prop, &terrain.props) {
            Cell cell = {(prop->foot.x + TERRAIN_MARGIN * CELL) / CELL - TERRAIN_MARGIN,
                         (prop->foot.y + TERRAIN_MARGIN * CELL) / CELL - TERRAIN_MARGIN};
            cr_assert_eq(map_tile(map, cell), TILE_WALL);
            cell.y -= prop->variant >= LOW_SCENERY_VARIANTS;
            cr_assert_eq(map_tile(map, cell), TILE_WALL);
        }
        terrain_deinit(&terrain);
    }
    kit_deinit(&kit);
}

static void assert_stands_within(const Sprite *sprite, float cells) {
    float height = sprite_pivot(sprite).y * (float)sprite->scale_percent / PERCENT;
    cr_expect_leq(height, cells * ART_UNITS_PER_CELL, "%s hides its neighbour", sprite->name);
}

Test(battlefield, no_figure_stands_much_taller_than_a_cell) {
    Kit kit = kit_load(NULL);
    const Content *content = kit.pack.items[0].content;
    ARRAY_EACH (kind, &content->allies) {
        assert_stands_within(ally_costume(&kit.ui, kind).idle, 1.1F);
    }
    ARRAY_EACH (kind, &content->enemies) {
        assert_stands_within(enemy_costume(&kit.ui, kind).idle, 1);
    }
    kit_deinit(&kit);
}

Test(battlefield, an_unknown_pack_gets_stand_ins_and_its_own_words) {
    scratch_file("pack/more.ini",
                 "[enemy crab]\nhealth = 5\nspeed = 1\n"
                 "[ally gull]\nname = Gull\ncost = 1\ndamage = 1\nreload = 1\nrange = 2\n");
    scratch_file("pack/moon.map", "theme = moon\n\n0220\n1114\n");
    Kit kit = kit_load(scratch_path("pack"));
    const Content *content = kit.pack.items[0].content;
    Wardrobe wardrobe;
    wardrobe_init(&wardrobe, &kit.ui, content);
    cr_assert_str_eq(wardrobe.enemies[content_find_enemy(content, "crab")].idle->name,
                     "enemy/unknown/walk");
    cr_assert_str_eq(wardrobe.allies[content_find_ally(content, "gull")].idle->name,
                     "ally/unknown/1/idle");
    cr_assert_str_eq(wardrobe.site->name, "site/meadow");
    cr_assert_str_eq(pack_text(&kit.ui, "Gull"), "Gull");
    kit_deinit(&kit);
}

Test(battlefield, every_shipped_shot_has_its_art_and_every_trait_its_words) {
    Kit kit = kit_load(NULL);
    ARRAY_EACH (kind, &kit.pack.items[0].content->allies) {
        const Shot *shot = shot_of(kind);
        cr_expect_str_eq(shot->id, kind->shot);
        cr_expect(ui_sprite(&kit.ui, "%s", shot->impact), "%s", shot->impact);
        cr_expect(!shot->projectile || ui_sprite(&kit.ui, "%s", shot->projectile), "%s", shot->id);
        Traits traits = ally_traits(kind, NULL);
        for (size_t i = 0; i < traits.count; i++) {
            cr_expect(ui_text_or(&kit.ui, traits.items[i].key, NULL), "%s", traits.items[i].key);
        }
    }
    kit_deinit(&kit);
}

Test(battlefield, an_upgrade_lists_only_the_traits_that_change) {
    AllyKind before = {.slow_percent = 30, .slow_ms = 1000, .loot_percent = 10};
    AllyKind after = before;
    after.slow_ms = 1500;
    after.hits_flying = true;
    Traits traits = ally_traits(&after, &before);
    cr_assert_eq(traits.count, 2);
    cr_assert_str_eq(traits.items[0].key, "match.trait_air");
    cr_assert_str_eq(traits.items[1].figures[1].text, "1.5");
}

static const Rect AREA = {10, 50, 600, 360};

static void refit(Battlefield *field, Kit *kit) {
    DrawList list = {0};
    kit->ui.canvas.scale = 1;
    battlefield_fit(field, &kit->ui, kit->pack.items[0].content, AREA, &list);
}

Test(battlefield, a_zoom_keeps_the_pointed_place_and_reaches_every_corner) {
    Kit kit = kit_load(NULL);
    Battlefield field = {0};
    refit(&field, &kit);
    Battlefield whole = field;
    Spot pointer = {200, 180};
    Point pointed = battlefield_point(&field, pointer);
    for (int notch = 0; notch < 9; notch++) {
        battlefield_zoom(&field, pointer, true);
    }
    refit(&field, &kit);
    cr_assert_gt(field.cell, 2 * whole.cell);
    Spot now = battlefield_spot(&field, pointed);
    cr_assert_lt(hypotf(now.x - pointer.x, now.y - pointer.y), 3);

    const Map *map = &field.content->map;
    const Point corners[] = {{0, 0}, {map->width * CELL - 1, map->height * CELL - 1}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        cr_assert_not(rect_contains(AREA, battlefield_spot(&field, corners[i])));
        battlefield_reveal(&field, corners[i]);
        refit(&field, &kit);
        cr_assert(rect_contains(rect_inset(AREA, -1, -1), battlefield_spot(&field, corners[i])));
    }

    // The notches past the closest need no undoing.
    for (int notch = 0; notch < 3; notch++) {
        battlefield_zoom(&field, pointer, false);
    }
    refit(&field, &kit);
    cr_assert(field.origin.x == whole.origin.x && field.origin.y == whole.origin.y);
    battlefield_deinit(&field);
    kit_deinit(&kit);
}

static float measure_roughly(Device *device, Bytes text, float size) {
    (void)device;
    return (float)text.size * size / 2;
}

static bool draws(const DrawList *list, const Sprite *sprite) {
    ARRAY_EACH (command, &list->commands) {
        if ((command->kind == DRAW_SPRITE || command->kind == DRAW_PICTURE) &&
            command->sprite.id == sprite->id) {
            return true;
        }
    }
    return false;
}

Test(battlefield, a_battle_shows_its_blows_statuses_minions_and_boss) {
    scratch_file("pack/lane.map", "ally = fire_wizard 1 0\nally = ice_wizard 2 0\n"
                                  "ally = spearman 3 0\nally = greatsword 1 2\n"
                                  "ally = necromancer 2 2\nally = lightning_wizard 3 2\n\n"
                                  "02220000\n11111114\n02220000\n");
    scratch_file("pack/default.waves", "goblin golem delay bosses\n12 20 200 1\n");
    Kit kit = kit_load(scratch_path("pack"));
    kit.ui.device = &(Device){.text_width = measure_roughly};
    const char *const names[] = {
        "effect/blast", "effect/thrust", "effect/sweep", "effect/lightning",   "effect/coin",
        "status/burn",  "status/slow",   "minion/rise",  "enemy/golem/attack", "marker/boss",
    };
    bool seen[COUNT_OF(names)] = {0};
    Content *content = kit.pack.items[0].content;
    BotMatch match;
    bot_match_init(&match, content,
                   (MatchTerms){1, 1, content->default_difficulty, STRATEGY_IDLE, false}, false);
    const World *world = bot_match_world(&match);
    Theatre theatre = {0};
    theatre_open(&theatre, content, &world->view);
    Battlefield field = {0};
    refit(&field, &kit);
    DrawList list = {0};
    while (bot_match_step(&match)) {
        theatre_follow(&theatre, &match.news);
        theatre_play(&theatre, world->view.tick, 1.0 / TICKS_PER_SECOND);
        draw_begin(&list, AREA);
        battlefield_draw_match(&field, &theatre, &list);
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            seen[i] |= draws(&list, ui_sprite(&kit.ui, "%s", names[i]));
        }
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_expect(seen[i], "%s was never drawn", names[i]);
    }
    draw_list_deinit(&list);
    battlefield_deinit(&field);
    theatre_close(&theatre);
    bot_match_deinit(&match);
    kit_deinit(&kit);
}
