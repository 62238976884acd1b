// The sprites for one content, looked up once. What the art lacks gets a stand-in.
#pragma once

#include "client/model/shots.h"
#include "client/model/terrain.h"
#include "client/ui/colour.h"
#include "client/ui/ui.h"

enum {
    HOUSE_STATES = 4,
    STATUS_KINDS = 3,
};

typedef struct {
    const Sprite *idle; // An enemy's walk.
    const Sprite *attack;
    const Sprite *death; // A minion's rising; an ally has none.
} Costume;

typedef struct {
    const Sprite *ground[GROUND_VARIANTS];
    const Sprite *roads[ROAD_MASKS];
    const Sprite *scenery[SCENERY_VARIANTS];
    const Sprite *site;
    const Sprite *statuses[STATUS_KINDS]; // In the order of EnemyStatus's bits.
    Costume enemies[ENEMY_KINDS_MAX];
    Costume allies[ALLY_KINDS_MAX];
    Costume minion;
} Wardrobe;

void wardrobe_init(Wardrobe *wardrobe, const Ui *ui, const Content *content);

Costume ally_costume(const Ui *ui, const AllyKind *kind);
Costume enemy_costume(const Ui *ui, const EnemyKind *kind);

const Sprite *seat_badge(const Ui *ui, int32_t seat);
// Light enough for text on a dark panel.
Colour seat_colour(int32_t seat);
