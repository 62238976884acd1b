// Finding sprites by their names in the art.
#include "client/scenes/battlefield/wardrobe.h"

#include "common/view/view.h"

Costume ally_costume(const Ui *ui, const AllyKind *kind) {
    const char *name = ui_sprite(ui, "ally/%s/idle", kind->sprite) ? kind->sprite : "unknown/1";
    const Sprite *idle = ui_sprite(ui, "ally/%s/idle", name);
    const Sprite *attack = ui_sprite(ui, "ally/%s/attack", name);
    return (Costume){idle, attack ? attack : idle, NULL};
}

Costume enemy_costume(const Ui *ui, const EnemyKind *kind) {
    const char *name = ui_sprite(ui, "enemy/%s/walk", kind->sprite) ? kind->sprite : "unknown";
    return (Costume){ui_sprite(ui, "enemy/%s/walk", name), ui_sprite(ui, "enemy/%s/attack", name),
                     ui_sprite(ui, "enemy/%s/death", name)};
}

void wardrobe_init(Wardrobe *wardrobe, const Ui *ui, const Content *content) {
    const char *theme = content->map.theme;
    theme = ui_sprite(ui, "ground/%s/1", theme) ? theme : "meadow";
    *wardrobe = (Wardrobe){
        .site = ui_sprite(ui, "site/%s", theme),
        .statuses = {ui_sprite(ui, "status/slow"), ui_sprite(ui, "status/burn"),
                     ui_sprite(ui, "status/weak")},
        .minion = {ui_sprite(ui, "minion/idle"), ui_sprite(ui, "minion/attack"),
                   ui_sprite(ui, "minion/rise")},
    };
    for (int i = 0; i < GROUND_VARIANTS; i++) {
        wardrobe->ground[i] = ui_sprite(ui, "ground/%s/%d", theme, i + 1);
    }
    for (int i = 0; i < SCENERY_VARIANTS; i++) {
        wardrobe->scenery[i] = ui_sprite(ui, "scenery/%s/%d", theme, i + 1);
    }
    for (int mask = 0; mask < ROAD_MASKS; mask++) {
        wardrobe->roads[mask] = ui_sprite(ui, "road/%s/%d", theme, mask);
    }
    for (size_t kind = 0; kind < content->enemies.count; kind++) {
        wardrobe->enemies[kind] = enemy_costume(ui, &content->enemies.items[kind]);
    }
    for (size_t kind = 0; kind < content->allies.count; kind++) {
        wardrobe->allies[kind] = ally_costume(ui, &content->allies.items[kind]);
    }
}

const Sprite *seat_badge(const Ui *ui, int32_t seat) {
    return ui_sprite(ui, "marker/seat%d", seat + 1);
}

Colour seat_colour(int32_t seat) {
    static const Colour COLOURS[SEATS_MAX] = {0x8fcbffffU, 0xff9d8affU, 0xffe27affU, 0xcfaeffffU};
    return COLOURS[seat];
}
