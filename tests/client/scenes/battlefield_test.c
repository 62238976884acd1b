// The shipped art and words against the shipped pack, and against one that they do not know.
#include "client/scenes/battlefield/battlefield.h"

#include "client/platform/assets.h"
#include "client/scenes/wording.h"
#include "common/base/text.h"
#include "common/files/pack.h"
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
