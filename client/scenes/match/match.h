// What the match scene's files share. Each part has an `update`, which sets its widgets from the
// view, painters for its areas, and actions for its buttons.
#pragma once

#include "client/model/hand.h"
#include "client/model/traits.h"
#include "client/scenes/battlefield/battlefield.h"
#include "client/scenes/chat_log.h"
#include "client/scenes/stage.h"
#include "client/scenes/wording.h"

enum {
    SHOP_CARDS = ACTION_ALLY_COUNT
};

typedef struct {
    Scene scene;
    Hand hand;
    Battlefield field;
    const Content *content; // The one that the hand was made for; NULL until there is a match.
    int32_t shop_page;
    bool shop_had_focus;
    int32_t addressed; // The seat whose dialog is open, or NO_SEAT.
    float over_s;      // Since the outcome was shown.
} MatchScene;

static inline MatchScene *match_of(Scene *scene) {
    return CONTAINER_OF(scene, MatchScene, scene);
}

static inline Widget *match_widget(MatchScene *match, const char *name) {
    return scene_widget(&match->scene, name);
}

static inline LiveMatch *match_live(const MatchScene *match) {
    return &match->hand.connection->live;
}

typedef void MatchPainter(MatchScene *match, const Widget *area, DrawList *list);

// modes.c: the state table.
void modes_handle(MatchScene *match, const Event *event);
void modes_update(MatchScene *match);
MatchPainter modes_paint_map;
ScenePress modes_toggle_asking, modes_toggle_removing;

// marks.c: what each mode draws on the map, beneath the figures and above them.
typedef void MapPainter(const MatchScene *match, DrawList *list);
MapPainter idle_beneath, select_beneath, place_beneath, place_above, remove_beneath, remove_above;
void draw_ghost(const MatchScene *match, int32_t kind, Cell cell, float opacity, DrawList *list);

// hud.c: the top bar, the ready button and the menu.
void hud_update(MatchScene *match);
ScenePress hud_ready, hud_pause, hud_speed, hud_auto_start, hud_resign, hud_leave;
SceneRun hud_volume;

// banners.c: heralds, refusals and hints. `guide` is the mode's own advice, or NULL.
void banners_update(MatchScene *match, const char *guide);

// shop.c
void shop_update(MatchScene *match);
// The kind on the card that is pointed at or has the keyboard, or NO_KIND.
int32_t shop_considered(const MatchScene *match);
void shop_choose(MatchScene *match, int32_t card);
MatchPainter shop_paint_card, shop_paint_details;
ScenePress shop_turn_page;
SceneRun shop_click;

// outlook.c
void outlook_paint(const MatchScene *match, Rect box, DrawList *list);

// inspector.c
void inspector_update(MatchScene *match);
// Likewise, among the upgrades.
int32_t inspector_considered(const MatchScene *match);
MatchPainter inspector_paint_ally, inspector_paint_upgrade;
ScenePress inspector_target, inspector_undo, inspector_sell, inspector_close;
SceneRun inspector_upgrade;

// team.c
void team_update(MatchScene *match);
MapPainter team_above;
MatchPainter team_paint_seat;
ScenePress team_dismiss, team_remove;
SceneRun team_address, team_give;

// chat.c
void chat_update(MatchScene *match);
MatchPainter chat_paint;
ScenePress chat_open, chat_send;
