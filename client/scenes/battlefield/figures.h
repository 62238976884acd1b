// What the battlefield's own files share.
#pragma once

#include "client/scenes/battlefield/battlefield.h"

// How far above its feet a figure's body is.
float body_height(const Battlefield *field, bool flying);

// Each enemy keeps to a lane of the road, so that a column looks like a crowd.
Spot enemy_foot(const Battlefield *field, Point point, int32_t slot);
// A boss is drawn larger, from art rasterised for that size.
void draw_enemy_sprite(const Battlefield *field, const Sprite *sprite, Spot foot, bool boss,
                       Pose pose, DrawList *list);

// The fallen lie beneath the figures, and everything else flies above them.
void spectacle_draw_beneath(const Battlefield *field, const Theatre *theatre, DrawList *list);
void spectacle_draw_above(const Battlefield *field, const Theatre *theatre, DrawList *list);
